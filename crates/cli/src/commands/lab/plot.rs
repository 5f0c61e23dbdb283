//! `lab plot`: failure rates on a log scale.

use super::args::{Axis, Plot};
use super::curves::{self, Curve};
use super::results;
use crate::shared::streams::{self, is_standard, print};
use anyhow::{Result, ensure};
use codekem_lab::Point;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
/// Its height is the rate's logarithm.
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

const FONT: (&str, u32) = ("sans-serif", 17);
const SIZE: (u32, u32) = (680, 520);
/// As many as the legend has room for.
const MAX_CURVES: usize = 18;
/// Okabe and Ito's colours, which the colour-blind can tell apart, then three more.
const COLORS: [u32; 10] = [
    0x0072b2, 0xd55e00, 0x56b4e9, 0x009e73, 0x000000, 0xe69f00, 0xcc79a7, 0x882255, 0x999933,
    0x888888,
];

pub fn run(args: Plot) -> Result<()> {
    let output = args.output.as_deref().filter(|path| !is_standard(path));
    if let Some(output) = output.filter(|output| output.is_file()) {
        let is_output = |path: &_| same_file::is_same_file(path, output).unwrap_or(false);
        let clash = args.from.files.iter().any(|path| path.is_file() && is_output(path));
        ensure!(!clash, "the plot would overwrite the results in {}", output.display());
    }
    let mut points = results::read(&args.from)?;
    points.retain(|point| point.trials() > 0);
    ensure!(!points.is_empty(), "the results hold no trials");
    let svg = draw(&points, args.against.unwrap_or_else(|| Axis::of(&points)))?;

    let Some(path) = output else { return print(svg) };
    streams::replace(path, svg.as_bytes())
}

fn draw(points: &[Point], axis: Axis) -> Result<String> {
    let (curves, title) = curves::sort(points, axis);
    let count = curves.len();
    ensure!(count <= MAX_CURVES, "the results make {count} curves; a plot holds {MAX_CURVES}");

    let mut places: Vec<_> = points.iter().map(|point| axis.value(point)).collect();
    places.sort_unstable();
    places.dedup();
    let (left, right) = (places[0] as f64, places[places.len() - 1] as f64);
    let margin = ((right - left) / 20.0).max(0.5);
    let ends = points.iter().flat_map(|point| <[f64; 2]>::from(point.interval()));
    let ends: Vec<_> = ends.filter(|&end| end > 0.0).map(f64::log10).collect();
    // The arrows of upper bounds need room below them.
    let bottom = (ends.iter().copied().fold(0.0, f64::min) - 0.3).floor();
    let top = ends.iter().copied().fold(bottom, f64::max).ceil();

    let longest = curves.iter().map(|curve| curve.label.chars().count()).fold(18, usize::max);
    let mut svg = String::new();
    {
        let size = (SIZE.0 + 50 + 8 * longest as u32, SIZE.1);
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let (area, side) = page.split_horizontally(SIZE.0);
        let mut chart = ChartBuilder::on(&area)
            .caption(title, FONT)
            .margin(14)
            .x_label_area_size(48)
            .y_label_area_size(72)
            .build_cartesian_2d(left - margin..right + margin, bottom..top)?;
        let whole = |value: f64, prefix| match (value - value.round()).abs() < 1e-6 {
            true => format!("{prefix}{}", value.round() as i64),
            false => String::new(),
        };
        chart
            .configure_mesh()
            .x_desc(if axis == Axis::T { "errors t" } else { "block size r" })
            .y_desc("failure rate")
            .x_labels((right - left + 2.0).min(11.0) as usize)
            .y_labels((top - bottom) as usize + 1)
            .x_label_formatter(&|&x| whole(x, ""))
            .y_label_formatter(&|&y| if y == 0.0 { "1".into() } else { whole(y, "1e") })
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.12))
            .label_style(FONT)
            .draw()?;
        for (i, curve) in curves.iter().enumerate() {
            // Curves stand a few pixels apart, so that equal ones do not hide each other.
            let pixel = (right - left + 2.0 * margin) / f64::from(SIZE.0 - 100);
            let offset = (i as f64 - (count - 1) as f64 / 2.0) * (21.0 / count as f64).min(3.0);
            draw_curve(&mut chart, curve, i, |point| axis.value(point) as f64 + offset * pixel)?;
        }
        draw_legend(&side, &curves)?;
        page.present()?;
    }
    Ok(svg)
}

/// The colour of the i-th curve, and its markers, which are hollow once the colours repeat.
fn style(i: usize) -> (RGBColor, ShapeStyle) {
    let [_, red, green, blue] = COLORS[i % COLORS.len()].to_be_bytes();
    let color = RGBColor(red, green, blue);
    (color, if i < COLORS.len() { color.filled() } else { color.into() })
}

fn draw_curve(chart: &mut Chart, curve: &Curve, i: usize, x: impl Fn(&Point) -> f64) -> Result<()> {
    let (color, marker) = style(i);
    let rate = |point: &Point| (point.failures() as f64 / point.trials() as f64).log10();
    let area = chart.plotting_area();
    // A point with no failure has no rate to draw, so it breaks the line.
    for run in curve.points.split(|point| point.failures() == 0).filter(|run| run.len() > 1) {
        let line: Vec<_> = run.iter().map(|point| (x(point), rate(point))).collect();
        area.draw(&PathElement::new(line, color))?;
    }
    for point in &curve.points {
        let (x, (low, high)) = (x(point), point.interval());
        if point.failures() == 0 {
            area.draw(&(EmptyElement::at((x, high.log10())) + arrow(color)))?;
        } else {
            area.draw(&PathElement::new([(x, low.log10()), (x, high.log10())], color))?;
            area.draw(&Circle::new((x, rate(point)), 3, marker))?;
        }
    }
    Ok(())
}

/// The mark of an upper bound: a bar, and an arrow down from it.
fn arrow(color: RGBColor) -> PathElement<(i32, i32)> {
    PathElement::new([(-4, 0), (4, 0), (0, 0), (0, 14), (-4, 8), (0, 14), (4, 8)], color)
}

fn draw_legend(area: &Area, curves: &[Curve]) -> Result<()> {
    let row = |i: usize| EmptyElement::at((12, 50 + 22 * i as i32));
    let text = |text: &str| Text::new(text.to_string(), (20, -6), FONT);
    for (i, curve) in curves.iter().enumerate() {
        let (color, marker) = style(i);
        let line = PathElement::new([(-10, 0), (10, 0)], color);
        area.draw(&(row(i) + line + Circle::new((0, 0), 3, marker) + text(&curve.label)))?;
    }
    let (gray, below) = (RGBColor(90, 90, 90), curves.len() + 1);
    area.draw(&(row(below) + PathElement::new([(0, -8), (0, 8)], gray) + text("95% interval")))?;
    if curves.iter().flat_map(|curve| &curve.points).any(|point| point.failures() == 0) {
        area.draw(&(row(below + 1) + arrow(gray) + text("no failure: upper bound")))?;
    }
    Ok(())
}
