//! Graphs of lines, of dots and of stairs.

use super::{ARROW_LENGTH, Axis, Curve, Dot, Form, Graph, Level, WHISKER_WIDTH};
use crate::report::charts::frame::{self, Frame, GAP, LABEL, Needs};
use crate::report::charts::lines::{KEY_WIDTH, draw_key};
use crate::report::drawing::{Anchor, Area, Colour, Drawing, Font, Point, Stroke, Text};

const PLOT_WIDTH: f32 = 720.0;
const LONE_HEIGHT: f32 = 380.0;
const STACKED_HEIGHT: f32 = 200.0;
/// Between the plot's sides and the outermost dots.
const INSET: f32 = 22.0;
/// Above the scale, each curve that is ever stuck has a lane for those dots.
const LANE_HEIGHT: f32 = 13.0;
const LANES: Colour = Colour::hex(0xf0f0f3);
/// Curves are set a little apart, so that those that coincide all show.
const DODGE: f32 = 2.5;
/// Together they take at most this share of the way from one dot to the next.
const DODGED_SHARE: f32 = 0.35;
/// The same two for dots without lines, which have their category's width to themselves.
const DOT_DODGE: f32 = 14.0;
const DOT_DODGED_SHARE: f32 = 0.75;
const MOST_MARKERS: usize = 48;
const STAIR_MARKERS: usize = 8;
const MARK_SIZE: f32 = 13.0;
/// A mark stands at least so far above the middle of its marker.
const MARK_RISE: f32 = 3.0;

pub fn draw(graphs: &[Graph]) -> Drawing {
    let height = match graphs {
        [_] => LONE_HEIGHT,
        _ => STACKED_HEIGHT,
    };
    let needs: Vec<Needs<'_>> = graphs.iter().map(|graph| needs(graph, height)).collect();
    frame::stack(&needs, |drawing, frame| {
        let graph = &graphs[frame.index];
        if let Form::Lines(axis) | Form::Dots(axis) | Form::Stairs(axis) = &graph.form {
            Plot { graph, axis, frame }.draw(drawing);
        }
    })
}

fn needs(graph: &Graph, height: f32) -> Needs<'_> {
    Needs {
        labels: graph.labels(),
        plot_width: PLOT_WIDTH,
        plot_height: height,
        headroom: ARROW_LENGTH + GAP + lanes_height(graph),
        legend: graph
            .curves
            .iter()
            .map(|curve| curve.name.clone())
            .collect(),
        key_width: KEY_WIDTH,
    }
}

fn is_ever_stuck(curve: &&Curve) -> bool {
    curve.dots.iter().any(|dot| dot.level == Level::Stuck)
}

fn lanes_height(graph: &Graph) -> f32 {
    match graph.curves.iter().filter(is_ever_stuck).count() {
        0 => 0.0,
        lanes => lanes as f32 * LANE_HEIGHT + GAP,
    }
}

struct Plot<'a> {
    graph: &'a Graph,
    axis: &'a Axis,
    frame: &'a Frame<'a>,
}

impl Plot<'_> {
    fn draw(&self, drawing: &mut Drawing) {
        self.draw_lanes(drawing);
        self.draw_ticks(drawing);
        if let Form::Dots(axis) = &self.graph.form {
            self.draw_dividers(drawing, axis);
        }
        let curves = self.graph.curves.iter().enumerate();
        for (index, curve) in curves.clone() {
            let key = self.frame.key(index);
            match self.graph.form {
                Form::Dots(_) => curve.look.line.draw_marker(drawing, key),
                Form::Stairs(_) => {
                    draw_key(drawing, curve.look.line, key);
                    self.draw_stairs(drawing, index);
                }
                _ => {
                    draw_key(drawing, curve.look.line, key);
                    self.draw_line(drawing, index);
                }
            }
        }
        // Markers go over every line.
        for (index, _) in curves {
            match self.graph.form {
                Form::Stairs(_) => self.mark_stairs(drawing, index),
                _ => self.mark_line(drawing, index),
            }
        }
    }

    fn x_of(&self, value: u64) -> f32 {
        let plot = self.frame.plot;
        let inset = match self.axis {
            Axis::Names(_) => 0.0,
            _ => INSET,
        };
        plot.left + inset + self.axis.share(value) * (plot.width() - 2.0 * inset)
    }

    /// Where a dot of the curve at `index` is drawn.
    fn place(&self, index: usize, dot: &Dot) -> Point {
        let earlier = &self.graph.curves[..index];
        let Some(y) = dot.level.y_in(self.frame) else {
            let lane = earlier.iter().filter(is_ever_stuck).count() as f32;
            let y = self.frame.plot.top + GAP / 2.0 + (lane + 0.5) * LANE_HEIGHT;
            return Point::new(self.x_of(dot.x), y);
        };
        Point::new(self.x_of(dot.x) + self.dodge(index), y)
    }

    fn dodge(&self, index: usize) -> f32 {
        let curves = &self.graph.curves;
        let count = curves.len() as f32;
        let most_dots = curves
            .iter()
            .map(|curve| curve.dots.len())
            .max()
            .unwrap_or(1);
        let [widest, share] = match self.graph.form {
            Form::Dots(_) => [DOT_DODGE, DOT_DODGED_SHARE],
            _ => [DODGE, DODGED_SHARE],
        };
        let room = share * self.frame.plot.width() / most_dots as f32;
        (index as f32 - (count - 1.0) / 2.0) * widest.min(room / count)
    }

    fn draw_dividers(&self, drawing: &mut Drawing, categories: &Axis) {
        for pair in categories.ticks().windows(2) {
            let x = self.x_of(pair[0].value).midpoint(self.x_of(pair[1].value));
            self.frame.draw_x_grid_line(drawing, x);
        }
    }

    fn draw_lanes(&self, drawing: &mut Drawing) {
        let plot = self.frame.plot;
        let lanes = Area {
            bottom: plot.top + lanes_height(self.graph),
            ..plot
        };
        if lanes.height() > 0.0 {
            drawing.fill(lanes, LANES);
            let at = Point::new(plot.left - GAP, lanes.centre().y + LABEL.half_height());
            drawing.write(Text::new("stuck", at, Anchor::End, LABEL));
        }
    }

    /// Leaves out a tick whose label would touch the one before.
    fn draw_ticks(&self, drawing: &mut Drawing) {
        let mut taken_up_to = f32::NEG_INFINITY;
        for tick in self.axis.ticks() {
            let x = self.x_of(tick.value);
            let half_width = (LABEL.width_of(&tick.label) + GAP / 2.0) / 2.0;
            if x - half_width >= taken_up_to {
                if matches!(self.graph.form, Form::Stairs(_)) {
                    self.frame.draw_x_grid_line(drawing, x);
                }
                self.frame.draw_x_tick(drawing, x, &tick.label);
                taken_up_to = x + half_width;
            }
        }
    }

    fn draw_line(&self, drawing: &mut Drawing, index: usize) {
        let Curve { look, dots, .. } = &self.graph.curves[index];
        for stretch in dots.split(|dot| dot.level == Level::Stuck) {
            if stretch.len() > 1 {
                let points = stretch.iter().map(|dot| self.place(index, dot));
                look.line.draw_line(drawing, points.collect());
            }
        }
    }

    /// Of very many dots only some get a marker, and all that have something to say.
    fn mark_line(&self, drawing: &mut Drawing, index: usize) {
        let Curve { look, dots, .. } = &self.graph.curves[index];
        let colour = look.line.stroke.colour;
        let spacing = dots.len().div_ceil(MOST_MARKERS);
        for (number, dot) in dots.iter().enumerate() {
            let is_plain = dot.mark.is_empty() && matches!(dot.level, Level::At(_));
            if is_plain && number % spacing != 0 {
                continue;
            }
            let at = self.place(index, dot);
            let top = dot.draw_range(
                drawing,
                self.frame,
                at.x,
                Stroke::solid(colour, WHISKER_WIDTH),
            );
            look.line.draw_marker(drawing, at);
            if !dot.mark.is_empty() {
                let above = Point::new(at.x, top.min(at.y - MARK_RISE));
                let font = Font::bold(MARK_SIZE, colour);
                drawing.write(Text::new(dot.mark, above, Anchor::Middle, font));
            }
        }
    }

    /// The corners of a curve's stairs, from the axis's start to their end, a pixel apart at least.
    fn stairs(&self, index: usize) -> Vec<Point> {
        let mut last = Point::new(self.x_of(0), self.frame.y_of(0));
        let mut corners = vec![last];
        let dots = &self.graph.curves[index].dots;
        for (number, dot) in (1..).zip(dots) {
            let top = Point::new(
                self.x_of(dot.x),
                dot.level.y_in(self.frame).unwrap_or(last.y),
            );
            if top.distance_to(last) >= 1.0 || number == dots.len() {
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
        let end = self.graph.curves[index].end;
        end.map_or(edge, |end| self.x_of(end).min(edge))
    }

    fn draw_stairs(&self, drawing: &mut Drawing, index: usize) {
        let style = self.graph.curves[index].look.line;
        style.draw_line(drawing, self.stairs(index));
    }

    /// The curves take turns along the axis, so that those that coincide all show.
    fn mark_stairs(&self, drawing: &mut Drawing, index: usize) {
        let corners = self.stairs(index);
        let spacing = (self.end_of_stairs(index) - self.x_of(0)) / STAIR_MARKERS as f32;
        let turn = (index as f32 + 0.5) / self.graph.curves.len() as f32;
        for number in 0..STAIR_MARKERS {
            let x = self.x_of(0) + (number as f32 + turn) * spacing;
            // Until it rises, a curve lies on the axis with all the others.
            let shows = |corner: &&Point| corner.y < self.frame.plot.bottom || corners.len() <= 2;
            if let Some(corner) = corners.iter().rfind(|corner| corner.x <= x).filter(shows) {
                let style = self.graph.curves[index].look.line;
                style.draw_marker(drawing, Point::new(x, corner.y));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use queens::local::LocalAlgorithm;

    use super::*;
    use crate::report::charts::{Family, Look, Scale};

    #[test]
    fn stairs_stop_at_their_end() {
        let axis = Axis::Scale(Scale::logarithmic(100));
        let family = Family::Local(LocalAlgorithm::Annealing);
        let graph = Graph {
            title: "Run lengths".into(),
            subtitle: String::new(),
            x_label: String::new(),
            y_label: String::new(),
            scale: Scale::PERCENT,
            form: Form::Stairs(axis.clone()),
            curves: vec![Curve {
                name: String::new(),
                look: Look::of_each([family].into_iter())[0],
                dots: Vec::new(),
                end: Some(50),
            }],
        };
        let overshoot = Cell::new(None);
        frame::stack(&[needs(&graph, LONE_HEIGHT)], |_, frame| {
            let plot = Plot {
                graph: &graph,
                axis: &axis,
                frame,
            };
            overshoot.set(plot.stairs(0).last().map(|last| last.x - plot.x_of(50)));
        });
        assert_eq!(overshoot.get(), Some(0.0));
    }
}
