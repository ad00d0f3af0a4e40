//! Draws how the Oscar splitter's time grows, for `cargo xtask plot`.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::table::{RaceResult, format_time};

/// The line of one contender.
struct Curve {
    contender: &'static str,
    label: &'static str,
    colour: RGBColor,
}

/// The colours are ones that most eyes can tell apart.
const CURVES: [Curve; 4] = [
    Curve { contender: "four-loops", label: "four loops", colour: RGBColor(213, 94, 0) },
    Curve { contender: "pruned", label: "pruned search", colour: RGBColor(0, 158, 115) },
    Curve { contender: "plain", label: "plain method", colour: RGBColor(204, 121, 167) },
    Curve { contender: "ours", label: "oscar-votes", colour: RGBColor(0, 114, 178) },
];

/// Writes `growth.svg` to cargo's temporary folder, if any of the growth races was run.
pub fn write(results: &[RaceResult]) -> Result<()> {
    let results: Vec<&RaceResult> =
        results.iter().filter(|result| result.group.starts_with("oscar-growth")).collect();
    if results.is_empty() {
        return Ok(());
    }
    let times = results.iter().flat_map(|result| &result.times).map(|&(_, time)| time);
    let slowest = times.fold(1e3, f64::max);
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (900, 440)).into_drawing_area();
    area.fill(&WHITE)?;
    let panels = [("oscar-growth-random", "Random digits"), ("oscar-growth-ones", "All ones")];
    for (panel, (group, title)) in area.split_evenly((1, 2)).iter().zip(panels) {
        let mut in_group = results.clone();
        in_group.retain(|result| result.group == group);
        draw_panel(panel, title, &in_group, slowest)?;
    }
    area.present()?;
    drop(area);
    Ok(std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/growth.svg"), svg)?)
}

/// Draws one chart. `slowest`, in nanoseconds, gives all panels the same time axis.
fn draw_panel(
    panel: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    results: &[&RaceResult],
    slowest: f64,
) -> Result<()> {
    let mut chart = ChartBuilder::on(panel)
        .caption(title, ("sans-serif", 20))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(64)
        .build_cartesian_2d((20.0..13_000.0).log_scale(), (1e2..2.0 * slowest).log_scale())?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("digits").label_style(("sans-serif", 15)).light_line_style(BLACK.mix(0.04));
    mesh.x_label_formatter(&|digits| format!("{digits:.0}"));
    mesh.y_label_formatter(&|&time| format_time(time).replace(".00", "").replace(".0", ""));
    mesh.draw()?;
    for Curve { contender, label, colour } in CURVES {
        let style = colour.filled().stroke_width(2);
        let series = LineSeries::new(points(results, contender), style).point_size(3);
        let line = chart.draw_series(series)?;
        line.label(label).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).label_font(("sans-serif", 15));
    legend.background_style(WHITE).border_style(BLACK.mix(0.3)).draw()?;
    Ok(())
}

/// A contender's points from left to right, each as a number of digits and a time.
fn points(results: &[&RaceResult], contender: &str) -> Vec<(f64, f64)> {
    let mut points = Vec::new();
    for result in results {
        if let Ok(digits) = result.input.parse::<f64>()
            && let Some(time) = result.time(contender)
        {
            points.push((digits, time));
        }
    }
    points.sort_by(|(left, _), (right, _)| left.total_cmp(right));
    points
}
