//! `--format`, which names what is printed, or the charts' file format, or one of each.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::report::{ChartFormat, Format};

/// As `trace` spells `json`.
const JSON_LINES: &str = "jsonl";

#[derive(Debug, Clone, Copy)]
pub enum AnyFormat {
    Report(Format),
    Charts(ChartFormat),
}

pub fn format_parser() -> impl TypedValueParser<Value = AnyFormat> {
    let reports = Format::value_variants()
        .iter()
        .filter_map(Format::to_possible_value);
    let charts = ChartFormat::value_variants()
        .iter()
        .filter_map(ChartFormat::to_possible_value);
    let alias = PossibleValue::new(JSON_LINES).hide(true);
    PossibleValuesParser::new(reports.chain(charts).chain([alias])).try_map(|name| {
        if name == JSON_LINES {
            return Ok(AnyFormat::Report(Format::Json));
        }
        let report = Format::from_str(&name, false).map(AnyFormat::Report);
        report.or_else(|_| ChartFormat::from_str(&name, false).map(AnyFormat::Charts))
    })
}

pub struct Formats {
    pub report: Format,
    pub charts: ChartFormat,
}

impl Formats {
    pub fn of(asked: &[AnyFormat], has_folder: bool) -> Result<Self> {
        let mut report = None;
        let mut charts = None;
        for &format in asked {
            let is_first = match format {
                AnyFormat::Report(format) => report.replace(format).is_none(),
                AnyFormat::Charts(format) => charts.replace(format).is_none(),
            };
            ensure!(
                is_first,
                "`--format` takes one format to print and one for the charts at most, as in `csv,svg`"
            );
        }
        ensure!(
            has_folder || charts.is_none(),
            "charts are written to a folder: add `--out DIR`"
        );
        Ok(Self {
            report: report.unwrap_or(Format::Text),
            charts: charts.unwrap_or(ChartFormat::Png),
        })
    }
}
