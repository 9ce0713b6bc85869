//! Line, dot and step charts, which differ only in how they join their markers.

use super::frame::{ARROW_LENGTH, ChartFrame, GAP, LABEL, PlotSize, WHISKER_WIDTH};
use super::{Chart, ChartKind, DataPoint, DataSeries, Measurement, XAxis};
use crate::graphics::{Anchor, Area, Colour, Drawing, Font, Point, Stroke, Text};

const PLOT_WIDTH: f32 = 720.0;
/// The gap between the sides of the plot and the outermost points.
const INSET: f32 = 22.0;
/// A stuck point has no y. Each series with any gets a strip for them at the top of the plot.
const LANE_HEIGHT: f32 = 13.0;
const LANE_COLOUR: Colour = Colour::hex(0xf0f0f3);
/// Lines are shifted sideways by up to this much from each other, so that equal ones all show.
const DODGE: f32 = 2.5;
/// All the shifts together take at most this share of the gap between two points.
const DODGED_SHARE: f32 = 0.35;
/// The same two limits for a dot chart, which has the whole width of a category.
const DOT_DODGE: f32 = 14.0;
const DOT_DODGED_SHARE: f32 = 0.75;
const MAX_MARKERS: usize = 48;
/// A series with more than `MAX_MARKERS` points gets about this many markers.
const SPARSE_MARKERS: usize = 12;
const STAIR_MARKERS: usize = 8;
const MARK_SIZE: f32 = 13.0;
/// A footnote mark is at least this far above the centre of its marker.
const MARK_RISE: f32 = 3.0;

/// The length of a series' line in the legend.
const SAMPLE_WIDTH: f32 = 40.0;

pub fn size(chart: &Chart) -> PlotSize {
    PlotSize {
        width: PLOT_WIDTH,
        height: chart.height,
        headroom: ARROW_LENGTH + GAP + lanes_height(chart),
        sample_width: SAMPLE_WIDTH,
    }
}

pub fn draw(drawing: &mut Drawing, frame: &ChartFrame<'_>) {
    LinePlot {
        chart: frame.chart,
        frame,
    }
    .draw(drawing);
}

fn is_ever_stuck(series: &&DataSeries) -> bool {
    series
        .points
        .iter()
        .any(|point| point.y == Measurement::Stuck)
}

fn lanes_height(chart: &Chart) -> f32 {
    match chart.series.iter().filter(is_ever_stuck).count() {
        0 => 0.0,
        lanes => lanes as f32 * LANE_HEIGHT + GAP,
    }
}

/// A chart that is being drawn into its frame.
struct LinePlot<'a> {
    chart: &'a Chart,
    frame: &'a ChartFrame<'a>,
}

impl LinePlot<'_> {
    fn draw(&self, drawing: &mut Drawing) {
        self.draw_lanes(drawing);
        self.draw_ticks(drawing);
        let Chart { kind, series, .. } = self.chart;
        match kind {
            ChartKind::Dots => self.draw_dividers(drawing),
            ChartKind::Stairs => {
                (0..series.len()).for_each(|index| self.draw_stairs(drawing, index))
            }
            _ => (0..series.len()).for_each(|index| self.draw_line(drawing, index)),
        }
        // Markers go over every line.
        for index in 0..series.len() {
            match kind {
                ChartKind::Stairs => self.draw_stair_markers(drawing, index),
                _ => self.draw_line_markers(drawing, index),
            }
        }
        for (series, centre) in self.frame.legend_samples() {
            if *kind != ChartKind::Dots {
                let ends =
                    [-SAMPLE_WIDTH / 2.0, SAMPLE_WIDTH / 2.0].map(|right| centre.moved(right, 0.0));
                series.style.line.draw_line(drawing, ends.to_vec());
            }
            series.style.line.draw_marker(drawing, centre);
        }
    }

    fn x_of(&self, value: u64) -> f32 {
        let plot = self.frame.plot;
        let inset = match self.chart.x_axis {
            XAxis::Names(_) => 0.0,
            _ => INSET,
        };
        plot.left + inset + self.chart.x_axis.share(value) * (plot.width() - 2.0 * inset)
    }

    /// Where a point of the series at `index` is drawn.
    fn position_of(&self, index: usize, point: &DataPoint) -> Point {
        let earlier = &self.chart.series[..index];
        let Some(y) = self.frame.y_of_measurement(point.y) else {
            let lane = earlier.iter().filter(is_ever_stuck).count() as f32;
            let y = self.frame.plot.top + GAP / 2.0 + (lane + 0.5) * LANE_HEIGHT;
            return Point::new(self.x_of(point.x), y);
        };
        Point::new(self.x_of(point.x) + self.dodge(index), y)
    }

    /// How far right the series at `index` is shifted.
    fn dodge(&self, index: usize) -> f32 {
        let series = &self.chart.series;
        let count = series.len() as f32;
        let most_points = series
            .iter()
            .map(|series| series.points.len())
            .max()
            .unwrap_or(1);
        let [widest, share] = match self.chart.kind {
            ChartKind::Dots => [DOT_DODGE, DOT_DODGED_SHARE],
            _ => [DODGE, DODGED_SHARE],
        };
        let room = share * self.frame.plot.width() / most_points as f32;
        (index as f32 - (count - 1.0) / 2.0) * widest.min(room / count)
    }

    fn draw_dividers(&self, drawing: &mut Drawing) {
        for pair in self.chart.x_axis.ticks().windows(2) {
            let x = self.x_of(pair[0].value).midpoint(self.x_of(pair[1].value));
            self.frame.draw_x_grid_line(drawing, x);
        }
    }

    fn draw_lanes(&self, drawing: &mut Drawing) {
        let plot = self.frame.plot;
        let lanes = Area {
            bottom: plot.top + lanes_height(self.chart),
            ..plot
        };
        if lanes.height() > 0.0 {
            drawing.fill(lanes, LANE_COLOUR);
            let at = Point::new(plot.left - GAP, lanes.centre().y);
            drawing.write(Text::level_with("stuck", at, Anchor::End, LABEL));
        }
    }

    /// Leaves out a tick whose label would touch the one before.
    fn draw_ticks(&self, drawing: &mut Drawing) {
        let mut taken_up_to = f32::NEG_INFINITY;
        for tick in self.chart.x_axis.ticks() {
            let x = self.x_of(tick.value);
            let half_width = (LABEL.width_of(&tick.label) + GAP / 2.0) / 2.0;
            if x - half_width >= taken_up_to {
                if self.chart.kind == ChartKind::Stairs {
                    self.frame.draw_x_grid_line(drawing, x);
                }
                self.frame.draw_x_tick(drawing, x, &tick.label);
                taken_up_to = x + half_width;
            }
        }
    }

    fn draw_line(&self, drawing: &mut Drawing, index: usize) {
        let DataSeries { style, points, .. } = &self.chart.series[index];
        for stretch in points.split(|point| point.y == Measurement::Stuck) {
            if stretch.len() > 1 {
                let path = stretch.iter().map(|point| self.position_of(index, point));
                style.line.draw_line(drawing, path.collect());
            }
        }
    }

    /// Draws markers and whiskers. A long series is thinned out, but keeps every point that has a
    /// footnote mark or no exact value.
    fn draw_line_markers(&self, drawing: &mut Drawing, index: usize) {
        let DataSeries { style, points, .. } = &self.chart.series[index];
        let colour = style.line.stroke.colour;
        let spacing = if points.len() > MAX_MARKERS {
            points.len().div_ceil(SPARSE_MARKERS)
        } else {
            1
        };
        // Markers are staggered from series to series, so that those that coincide all show.
        let phase = index * spacing / self.chart.series.len();
        for (number, point) in points.iter().enumerate() {
            let is_plain = point.mark.is_empty() && matches!(point.y, Measurement::Exact(_));
            if is_plain && number % spacing != phase {
                continue;
            }
            let at = self.position_of(index, point);
            let top =
                self.frame
                    .draw_whisker(drawing, point, at.x, Stroke::solid(colour, WHISKER_WIDTH));
            style.line.draw_marker(drawing, at);
            if !point.mark.is_empty() {
                let above = Point::new(at.x, top.min(at.y - MARK_RISE));
                let font = Font::bold(MARK_SIZE, colour);
                drawing.write(Text::new(point.mark, above, Anchor::Middle, font));
            }
        }
    }

    /// The corners of a series' stairs, from the start of the axis to their end. Corners less than
    /// a pixel apart are merged.
    fn stairs(&self, index: usize) -> Vec<Point> {
        let mut last = Point::new(self.x_of(0), self.frame.y_of(0.0));
        let mut corners = vec![last];
        let points = &self.chart.series[index].points;
        for (number, point) in (1..).zip(points) {
            let top = Point::new(
                self.x_of(point.x),
                self.frame.y_of_measurement(point.y).unwrap_or(last.y),
            );
            if top.distance_to(last) >= 1.0 || number == points.len() {
                corners.extend([Point::new(top.x, last.y), top]);
                last = top;
            }
        }
        corners.push(Point::new(self.end_of_stairs(index), last.y));
        corners.dedup();
        corners
    }

    fn end_of_stairs(&self, index: usize) -> f32 {
        let edge = self.frame.plot.right - INSET;
        let end = self.chart.series[index].end;
        end.map_or(edge, |end| self.x_of(end).min(edge))
    }

    fn draw_stairs(&self, drawing: &mut Drawing, index: usize) {
        let style = self.chart.series[index].style.line;
        style.draw_line(drawing, self.stairs(index));
    }

    /// Markers are staggered from series to series, so that those that coincide all show.
    fn draw_stair_markers(&self, drawing: &mut Drawing, index: usize) {
        let corners = self.stairs(index);
        let spacing = (self.end_of_stairs(index) - self.x_of(0)) / STAIR_MARKERS as f32;
        let phase = (index as f32 + 0.5) / self.chart.series.len() as f32;
        for number in 0..STAIR_MARKERS {
            let x = self.x_of(0) + (number as f32 + phase) * spacing;
            // Until it rises, a series lies on the axis with all the others.
            let shows = |corner: &&Point| corner.y < self.frame.plot.bottom || corners.len() <= 2;
            if let Some(corner) = corners.iter().rfind(|corner| corner.x <= x).filter(shows) {
                let style = self.chart.series[index].style.line;
                style.draw_marker(drawing, Point::new(x, corner.y));
            }
        }
    }
}
