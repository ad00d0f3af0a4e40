//! Draws how the Oscar splitter's time grows, for `cargo xtask plot`.

use anyhow::Result;
use plotters::prelude::*;

use crate::table::Row;
use crate::table::time;

/// The contender, its label, and a colour that most eyes tell from the others.
const CONTENDERS: [(&str, &str, RGBColor); 4] = [
    ("four-loops", "four loops", RGBColor(213, 94, 0)),
    ("pruned", "pruned search", RGBColor(0, 158, 115)),
    ("plain", "plain method", RGBColor(204, 121, 167)),
    ("ours", "oscar-votes", RGBColor(0, 114, 178)),
];

pub fn write(rows: &[Row]) -> Result<()> {
    let rows = Vec::from_iter(rows.iter().filter(|row| row.group.starts_with("oscar-growth")));
    if rows.is_empty() {
        return Ok(());
    }
    let slowest = rows.iter().flat_map(|row| &row.times).fold(1e3, |most, one| one.1.max(most));
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (900, 440)).into_drawing_area();
    area.fill(&WHITE)?;
    let panels = [("random", "Random digits"), ("ones", "All ones")];
    for (panel, (fill, title)) in area.split_evenly((1, 2)).iter().zip(panels) {
        let mut chart = ChartBuilder::on(panel)
            .caption(title, ("sans-serif", 20))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d((20.0..13_000.0).log_scale(), (1e2..2.0 * slowest).log_scale())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc("digits").label_style(("sans-serif", 15)).light_line_style(BLACK.mix(0.04));
        mesh.x_label_formatter(&|digits| format!("{digits:.0}"));
        mesh.y_label_formatter(&|&nanoseconds| {
            time(nanoseconds).replace(".00", "").replace(".0", "")
        });
        mesh.draw()?;
        for (contender, label, colour) in CONTENDERS {
            let rows = rows.iter().filter(|row| row.group == format!("oscar-growth-{fill}"));
            let mut points: Vec<(f64, f64)> = rows
                .filter_map(|row| Some((row.input.parse().ok()?, row.time(contender)?)))
                .collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            let style = colour.filled().stroke_width(2);
            let line = chart.draw_series(LineSeries::new(points, style).point_size(3))?;
            line.label(label).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::LowerRight).label_font(("sans-serif", 15));
        legend.background_style(WHITE).border_style(BLACK.mix(0.3)).draw()?;
    }
    area.present()?;
    drop(area);
    Ok(std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/growth.svg"), svg)?)
}
