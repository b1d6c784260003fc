//! Charts with two axes, as SVG. They hold no text from a ruleset.

use minijinja::Value;
use plotters::prelude::*;

use crate::ruleset;

pub(super) enum Mark {
    /// From and to, and its height.
    Bar([f64; 2], f64, ruleset::Color),
    Line(Vec<(f64, f64)>, ruleset::Color),
    /// A place, and its value, low and high.
    Interval(f64, [f64; 3], ruleset::Color),
    /// A strip across the whole chart, between two heights.
    Band([f64; 2]),
    /// A point that the axes must include.
    Reach(f64, f64),
}

impl Mark {
    fn extent(&self) -> [Vec<f64>; 2] {
        match self {
            Self::Bar(span, height, _) => [span.to_vec(), vec![0.0, *height]],
            Self::Line(points, _) => <(Vec<f64>, Vec<f64>)>::from_iter(points.iter().copied()).into(),
            Self::Interval(place, heights, _) => [vec![*place], heights.to_vec()],
            Self::Band(heights) => [Vec::new(), heights.to_vec()],
            Self::Reach(across, up) => [vec![*across], vec![*up]],
        }
    }
}

pub(super) struct Chart {
    pub across: &'static str,
    pub up: &'static str,
    pub marks: Vec<Mark>,
}

fn paint(ruleset::Color([red, green, blue, _]): ruleset::Color) -> RGBColor {
    RGBColor(red, green, blue)
}

impl Chart {
    pub fn svg(&self) -> Value {
        let mut svg = String::new();
        // Drawing into a string cannot fail.
        let _ = self.draw(&mut svg);
        Value::from_safe_string(svg.replace(" xmlns=\"http://www.w3.org/2000/svg\"", ""))
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
        let [across, up] = [0, 1].map(|axis| {
            let values = || self.marks.iter().flat_map(|it| std::mem::take(&mut it.extent()[axis]));
            let (low, high) = (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(1.0));
            let margin = ((high - low) * 0.03).max(high.abs() * 1e-6).max(if high > low { 0.0 } else { 1.0 });
            low - if low == 0.0 { 0.0 } else { margin }..high + margin
        });
        let area = SVGBackend::with_string(svg, (470, 260)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(8)
            .x_label_area_size(42)
            .y_label_area_size(60)
            .build_cartesian_2d(across.clone(), up)?;
        let label = |number: &f64| format!("{}", (number * 100.0).round() / 100.0);
        chart
            .configure_mesh()
            .x_labels(8)
            .y_labels(6)
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .axis_style(BLACK.mix(0.4))
            .label_style(("sans-serif", 15).into_font().color(&BLACK.mix(0.7)))
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .x_desc(self.across)
            .y_desc(self.up)
            .draw()?;
        let plot = chart.plotting_area();
        for mark in &self.marks {
            match *mark {
                Mark::Bar([from, to], height, color) => {
                    plot.draw(&Rectangle::new([(from, 0.0), (to, height)], paint(color).filled()))?
                }
                Mark::Line(ref points, color) => {
                    plot.draw(&PathElement::new(points.clone(), paint(color).stroke_width(3)))?
                }
                Mark::Interval(place, [value, low, high], color) => {
                    plot.draw(&PathElement::new(
                        [(place, low), (place, high)],
                        paint(color).mix(0.55).stroke_width(2),
                    ))?;
                    plot.draw(&Circle::new((place, value), 4, paint(color).filled()))?;
                }
                Mark::Band([low, high]) => plot.draw(&Rectangle::new(
                    [(across.start, low), (across.end, high)],
                    RGBColor(0, 158, 115).mix(0.16).filled(),
                ))?,
                Mark::Reach(..) => {}
            }
        }
        Ok(area.present()?)
    }
}
