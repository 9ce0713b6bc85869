//! Reads the list after `--algorithms`, and writes its help.
//!
//! Most commands take only systematic strategies. The visualizer, `draw` and `trace` take either
//! kind, and `compare` takes a mixture.

use anyhow::{Result, anyhow, bail, ensure};
use queens::local::{LocalAlgorithm, LocalStrategy, Variation};
use queens::search::{Algorithm, ColumnOrder, RowOrder, Strategy};

use crate::experiment::AnyStrategy;
use crate::words::{listed, printable};

/// Systematic strategies: at least one, and none twice.
#[derive(Debug, Clone)]
pub struct SystematicStrategies {
    pub list: Vec<Strategy>,
    /// Whether the only name was `all`, perhaps with orders.
    pub is_all: bool,
}

/// What `--algorithms` asks of a command that runs searches: systematic ones, or else local ones.
#[derive(Debug, Clone, Default)]
pub struct StrategyChoice {
    /// Without repeats.
    pub systematic: Vec<Strategy>,
    /// Whether the only name was `all`, perhaps with orders.
    pub is_all: bool,
    /// Whether it names one strategy more than once, and no other: `fc,fc`. Both panes show it.
    pub is_one_repeated: bool,
    pub local: Vec<LocalStrategy>,
}

fn names_in(text: &str) -> Vec<&str> {
    let names = text.split(',').map(str::trim);
    names.filter(|name| !name.is_empty()).collect()
}

/// The algorithm in a strategy's name: `fc` in `fc+mrv`.
fn algorithm_in(name: &str) -> &str {
    name.split('+').next().unwrap_or(name).trim()
}

/// Fails if `name` is a local search. For commands that have only systematic ones.
pub fn refuse_local(name: &str) -> Result<()> {
    match LocalAlgorithm::named(algorithm_in(name)).map(LocalAlgorithm::name) {
        Some(name) => bail!(
            "{name} is a local search, and this command takes only systematic ones: \
             `queens -a {name}` shows it, `queens find -n 8 -a {name}` runs it, \
             and `queens compare -n 8 -a {name}` measures it"
        ),
        None => Ok(()),
    }
}

pub fn parse_systematic(text: &str) -> Result<StrategyChoice> {
    let SystematicStrategies { list, is_all } = parse_strategies(text)?;
    Ok(StrategyChoice {
        is_one_repeated: list.len() == 1 && names_in(text).len() > 1,
        systematic: list,
        is_all,
        local: Vec::new(),
    })
}

pub fn parse_either_kind(text: &str) -> Result<StrategyChoice> {
    let is_local = |name: &&str| LocalAlgorithm::named(algorithm_in(name)).is_some();
    let (local, others): (Vec<&str>, Vec<&str>) = names_in(text).into_iter().partition(is_local);
    for name in &others {
        parse_strategies(name).map_err(|error| with_local_names(error, name))?;
    }
    let Some(first_local) = local.first() else {
        return parse_systematic(text);
    };
    let local = local.iter().map(|name| name.parse());
    let local = local.collect::<Result<_, _>>()?;
    ensure!(
        others.is_empty(),
        "{first_local} is a local search and {} is not, so their steps cannot be shown side by side: \
         `queens compare -n 8 -a {}` measures them against each other",
        others[0],
        printable(&names_in(text).join(","))
    );
    Ok(StrategyChoice {
        local,
        ..StrategyChoice::default()
    })
}

/// Adds the local searches to the choices that the error of an unknown algorithm lists.
fn with_local_names(error: anyhow::Error, name: &str) -> anyhow::Error {
    if parse_strategies(algorithm_in(name)).is_ok() {
        return error;
    }
    let names = listed(LocalAlgorithm::ALL.iter().map(|algorithm| algorithm.name()));
    anyhow!("{error}; the local searches are {names}")
}

pub fn parse_strategies(text: &str) -> Result<SystematicStrategies> {
    let names = names_in(text);
    ensure!(
        !names.is_empty(),
        "name at least one algorithm, such as `look-ahead`"
    );
    let mut list = Vec::new();
    let mut is_all = false;
    for name in &names {
        refuse_local(name)?;
        let (algorithm, orders) = name.split_at(name.find('+').unwrap_or(name.len()));
        let spelled_out = if algorithm.eq_ignore_ascii_case("all") {
            is_all = names.len() == 1;
            Algorithm::ALL
                .iter()
                .map(|algorithm| format!("{algorithm}{orders}"))
                .collect()
        } else {
            vec![name.to_string()]
        };
        for name in spelled_out {
            let strategy = name.parse()?;
            if !list.contains(&strategy) {
                list.push(strategy);
            }
        }
    }
    Ok(SystematicStrategies { list, is_all })
}

pub fn strategies_help() -> String {
    let mut help = "Strategies, comma-separated, or `all`\n\nAlgorithms:".to_owned();
    for algorithm in Algorithm::ALL {
        let names = name_with_abbreviation("", algorithm.name(), algorithm.abbreviation());
        help += &format!("\n- {names}: {}", algorithm.description());
    }
    help += "\n\nA row order and a column order may follow, as in fc+mrv+lcv:";
    for order in RowOrder::ALL
        .iter()
        .filter(|&&order| order != RowOrder::default())
    {
        let names = name_with_abbreviation("+", order.name(), order.abbreviation());
        help += &format!("\n- {names}: {}.", order.description());
    }
    for order in ColumnOrder::ALL
        .iter()
        .filter(|&&order| order != ColumnOrder::default())
    {
        let names = name_with_abbreviation("+", order.name(), order.abbreviation());
        help += &format!("\n- {names}: Columns {}.", order.description());
    }
    help
}

/// Such as `backtracking (bt)`, or just `+random` where the two are the same.
fn name_with_abbreviation(prefix: &str, name: &str, abbreviation: &str) -> String {
    if name == abbreviation {
        format!("{prefix}{name}")
    } else {
        format!("{prefix}{name} ({prefix}{abbreviation})")
    }
}

/// What `--algorithms` asks of `compare`: at least one strategy of either kind, and none twice.
#[derive(Debug, Clone)]
pub struct MixedStrategies(pub Vec<AnyStrategy>);

pub fn parse_mixed(text: &str) -> Result<MixedStrategies> {
    let mut list = Vec::new();
    for name in names_in(text) {
        for strategy in strategies_named(name)? {
            if !list.contains(&strategy) {
                list.push(strategy);
            }
        }
    }
    ensure!(
        !list.is_empty(),
        "name at least one algorithm, such as `min-conflicts`"
    );
    Ok(MixedStrategies(list))
}

/// One strategy, or several for `all`.
fn strategies_named(name: &str) -> Result<Vec<AnyStrategy>> {
    let algorithm = algorithm_in(name);
    if LocalAlgorithm::named(algorithm).is_some() {
        return Ok(vec![AnyStrategy::Local(name.parse()?)]);
    }
    if !algorithm.eq_ignore_ascii_case("all") && algorithm.parse::<Algorithm>().is_err() {
        let systematic = Algorithm::ALL.iter().map(|algorithm| algorithm.name());
        let local = LocalAlgorithm::ALL.iter().map(|algorithm| algorithm.name());
        let names = Vec::from_iter(systematic.chain(local)).join(", ");
        bail!("`{algorithm}` is not an algorithm: choose from {names}");
    }
    let strategies = parse_strategies(name)?.list.into_iter();
    Ok(strategies.map(AnyStrategy::Systematic).collect())
}

pub fn mixed_strategies_help() -> String {
    format!(
        "{}\n\n{}\n\n`all` is the systematic algorithms: add local ones by name, as in all,min-conflicts",
        strategies_help(),
        local_strategies_help()
    )
}

pub fn local_strategies_help() -> String {
    let mut help = "Local searches:".to_owned();
    for algorithm in LocalAlgorithm::ALL {
        help += &format!(
            "\n- {} ({}): {}",
            algorithm.name(),
            algorithm.abbreviation(),
            algorithm.description()
        );
    }
    help += "\n\nVariations may follow, as in hill-climbing+sideways+restarts:";
    for variation in Variation::ALL {
        help += &format!("\n- +{}: {}", variation.name(), variation.description());
    }
    help
}
