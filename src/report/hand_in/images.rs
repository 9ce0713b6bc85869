//! The hand-in's charts and pictures: their file names, and how a later export recognises them.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use queens::search::Strategy;

use crate::document::{Figure, markdown};
use crate::graphics::{Drawing, ImageFormat};
use crate::staging::{FileNames, files_in, read_start};

pub const MARKDOWN_REPORT: &str = "report.md";
pub const HTML_REPORT: &str = "report.html";
pub const BACKTRACKS_CSV: &str = "backtracks.csv";

const OVERVIEW: &str = "overview";
const CHART_PREFIX: &str = "solution-";

// Pictures have a prefix, since a student may well have a `network.png` of their own.
const NETWORK: &str = "picture-network";
const DOMAINS: &str = "picture-domains";
const DIVERGENCE_PREFIX: &str = "picture-parting-";
const SOLUTION_PREFIX: &str = "picture-solution-";

/// A chart or a picture that has a file of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HandInImage {
    Overview,
    Chart(SolutionName),
    Network,
    Domains,
    Divergence(Strategy),
    Solution(SolutionName),
}

/// The part of a file's name that says which solution it shows: `07`, or `07-look-ahead`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SolutionName {
    pub number: u64,
    pub digits: usize,
    pub strategy: Option<Strategy>,
}

impl fmt::Display for SolutionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:01$}", self.number, self.digits)?;
        self.strategy
            .map_or(Ok(()), |strategy| write!(f, "-{strategy}"))
    }
}

impl SolutionName {
    fn read(text: &str) -> Option<Self> {
        let (number, strategy) = match text.split_once('-') {
            Some((number, strategy)) => (number, Some(strategy.parse().ok()?)),
            None => (text, None),
        };
        Some(Self {
            number: number.parse().ok()?,
            digits: number.len(),
            strategy,
        })
    }
}

impl HandInImage {
    pub fn is_chart(self) -> bool {
        matches!(self, Self::Overview | Self::Chart(_))
    }

    pub fn file_name(self, format: ImageFormat) -> String {
        format!("{}.{}", self.stem(), format.extension())
    }

    fn stem(self) -> String {
        match self {
            Self::Overview => OVERVIEW.into(),
            Self::Chart(name) => format!("{CHART_PREFIX}{name}"),
            Self::Network => NETWORK.into(),
            Self::Domains => DOMAINS.into(),
            Self::Divergence(strategy) => format!("{DIVERGENCE_PREFIX}{strategy}"),
            Self::Solution(name) => format!("{SOLUTION_PREFIX}{name}"),
        }
    }

    /// The image to which an export would give exactly this file name.
    pub fn named(file_name: &str) -> Option<Self> {
        let stem = file_name
            .strip_suffix(".png")
            .or(file_name.strip_suffix(".svg"))?;
        let solution = |prefix| stem.strip_prefix(prefix).and_then(SolutionName::read);
        let strategy = stem
            .strip_prefix(DIVERGENCE_PREFIX)
            .and_then(|text| text.parse().ok());
        [Self::Overview, Self::Network, Self::Domains]
            .into_iter()
            .chain(solution(CHART_PREFIX).map(Self::Chart))
            .chain(solution(SOLUTION_PREFIX).map(Self::Solution))
            .chain(strategy.map(Self::Divergence))
            .find(|image| image.stem() == stem)
    }

    /// The image's alternative text. An earlier export's images are recognised by it, so it must
    /// not change.
    fn description(self) -> String {
        match self {
            Self::Overview => "Totals at each solution and at the end".into(),
            Self::Chart(name) => format!("Backtracks per row at solution {}", name.number),
            Self::Network => "The constraint network".into(),
            Self::Domains => "The domains after the given queens".into(),
            Self::Divergence(strategy) => {
                format!("The board of {strategy} where the searches part")
            }
            Self::Solution(name) => format!("The board of solution {}", name.number),
        }
    }

    /// `drawing` as this image in the report.
    pub fn figure(self, drawing: Drawing, format: ImageFormat, caption: Option<String>) -> Figure {
        Figure {
            drawing: drawing.titled(self.description()),
            file: self.file_name(format),
            class: match self {
                Self::Overview | Self::Chart(_) => "chart",
                Self::Solution(_) => "solution",
                Self::Network | Self::Domains | Self::Divergence(_) => "picture",
            },
            caption,
        }
    }
}

/// The images in `folder` that an earlier hand-in's report shows.
pub fn earlier_images(folder: &Path) -> Result<FileNames> {
    let report = read_start(&folder.join(MARKDOWN_REPORT), u64::MAX)?;
    let our_image = |line: &str| {
        let (description, name) = markdown::figure_in(line.trim_end())?;
        (HandInImage::named(name)?.description() == description).then(|| name.to_owned())
    };
    let shown: FileNames = report.lines().filter_map(our_image).collect();
    Ok(&shown & &files_in(folder)?)
}

/// Whether `folder` holds a file that its `report.md` does not show, with a name such as
/// `solution-3.png` that this hand-in may need. The overview does not count: it is always written.
pub fn holds_lookalikes(folder: &Path) -> Result<bool> {
    // Some file systems ignore case.
    let is_lookalike = |name: &String| {
        HandInImage::named(&name.to_lowercase()).is_some_and(|image| image != HandInImage::Overview)
    };
    Ok(files_in(folder)?
        .difference(&earlier_images(folder)?)
        .any(is_lookalike))
}
