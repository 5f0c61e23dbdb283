//! A chart of pairs: on each line, our figure and another's, on one logarithmic axis.

use anyhow::{Result, ensure};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub struct Chart {
    pub axis: &'static str,
    /// Whose the other figures are.
    pub theirs: &'static str,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub title: &'static str,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub label: String,
    pub ours: f64,
    pub theirs: f64,
    pub note: String,
}

const WIDTH: i32 = 760;
/// Where the axis starts and ends. Labels are to its left, and notes to its right.
const AXIS: (i32, i32) = (250, 640);
const MARGIN: i32 = 16;
const LINE_HEIGHT: i32 = 22;
/// Okabe and Ito's blue and vermilion, which the colour-blind can tell apart.
const OURS: RGBColor = RGBColor(0x00, 0x72, 0xb2);
const THEIRS: RGBColor = RGBColor(0xd5, 0x5e, 0x00);
const GRID: RGBColor = RGBColor(0xe0, 0xe0, 0xe0);
const LINK: RGBColor = RGBColor(0xa8, 0xa8, 0xa8);

impl Chart {
    pub fn draw(&self) -> Result<String> {
        for panel in &self.panels {
            ensure!(!panel.lines.is_empty(), "the tables hold no figure for {}", panel.title);
        }
        let lines = || self.panels.iter().flat_map(|panel| &panel.lines);
        let powers = || lines().flat_map(|line| [line.ours, line.theirs]).map(f64::log10);
        let low = powers().fold(f64::INFINITY, f64::min).floor();
        let high = powers().fold(low + 1.0, f64::max).ceil();
        let x = |value: f64| {
            let share = (value.log10() - low) / (high - low);
            AXIS.0 + (share * f64::from(AXIS.1 - AXIS.0)).round() as i32
        };
        let y = |line: usize| MARGIN + LINE_HEIGHT * line as i32 + LINE_HEIGHT / 2;
        // The legend takes the first line, and the axis the last two.
        let below = 1 + self.panels.len() + lines().count();

        let mut svg = String::new();
        {
            let size = (WIDTH as u32, (y(below + 2) + MARGIN / 2) as u32);
            let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            // A ground of its own keeps it readable on a dark page.
            page.fill(&WHITE)?;
            let write = |text: &str, at, side, style| {
                let font = FontDesc::new(FontFamily::SansSerif, 17.0, style);
                page.draw_text(text, &font.color(&BLACK).pos(Pos::new(side, VPos::Center)), at)
            };
            let plain = |text: &str, at, side| write(text, at, side, FontStyle::Normal);
            let ours = |at| page.draw(&Circle::new(at, 5, OURS.filled()));
            let theirs = |(x, y)| {
                let diamond = [(x - 6, y), (x, y - 6), (x + 6, y), (x, y + 6)];
                page.draw(&Polygon::new(diamond, THEIRS.filled()))
            };

            ours((AXIS.0, y(0)))?;
            plain("codekem", (AXIS.0 + 12, y(0)), HPos::Left)?;
            theirs((AXIS.0 + 110, y(0)))?;
            plain(self.theirs, (AXIS.0 + 122, y(0)), HPos::Left)?;

            let steps: &[f64] = if high - low <= 2.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let ticks = (low as i32..).flat_map(|i| steps.iter().map(move |s| s * 10f64.powi(i)));
            for tick in ticks.take_while(|&tick| x(tick) <= AXIS.1) {
                page.draw(&PathElement::new([(x(tick), y(1)), (x(tick), y(below) - 6)], GRID))?;
                plain(&short(tick), (x(tick), y(below) + 4), HPos::Center)?;
            }
            plain(self.axis, ((AXIS.0 + AXIS.1) / 2, y(below + 1) + 6), HPos::Center)?;

            let mut heights = (1..).map(y);
            for panel in &self.panels {
                let top = heights.next().unwrap_or_default();
                write(panel.title, (MARGIN, top), HPos::Left, FontStyle::Bold)?;
                for (line, y) in panel.lines.iter().zip(&mut heights) {
                    let ends = [(x(line.ours), y), (x(line.theirs), y)];
                    plain(&line.label, (2 * MARGIN, y), HPos::Left)?;
                    page.draw(&PathElement::new(ends, LINK.stroke_width(2)))?;
                    theirs(ends[1])?;
                    ours(ends[0])?;
                    plain(&line.note, (WIDTH - MARGIN, y), HPos::Right)?;
                }
            }
            page.present()?;
        }
        Ok(svg)
    }
}

fn short(number: f64) -> String {
    match [(1e9, "G"), (1e6, "M"), (1e3, "k")].into_iter().find(|&(unit, _)| number >= unit) {
        Some((unit, suffix)) => format!("{}{suffix}", number / unit),
        None => number.to_string(),
    }
}
