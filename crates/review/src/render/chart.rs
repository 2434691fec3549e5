//! Black's win rate through a game, in plain characters that every terminal draws one place wide.

const COLUMNS: usize = 70;
/// The rows on each side of the even line.
const HALF: i32 = 5;
const TICK_COLUMNS: usize = 10;

/// `rates[n]` is the win rate after `n` moves. The moves numbered in `marked` get a `^` below.
pub fn chart(rates: &[f64], marked: &[usize]) -> Vec<String> {
    let step = rates.len().div_ceil(COLUMNS).max(1);
    // A column shows the last of its moves, so that the chart ends as the game did.
    let heights: Vec<_> = rates
        .chunks(step)
        .map(|rates| ((rates[rates.len() - 1] - 0.5) * f64::from(2 * HALF)).round() as i32)
        .collect();
    let mut lines = Vec::new();
    for row in (-HALF..=HALF).rev() {
        let cell = |&height: &i32| match row {
            0 => '-',
            _ if height * row.signum() >= row.abs() => '#',
            _ => ' ',
        };
        let label =
            if row % HALF == 0 { format!("{}%", 50 + 50 * row / HALF) } else { String::new() };
        lines.push(format!("{label:>4} |{}", heights.iter().map(cell).collect::<String>()));
    }
    let mark = |column| if marked.iter().any(|ply| ply / step == column) { '^' } else { '-' };
    lines.push(format!("     +{}", (0..heights.len()).map(mark).collect::<String>()));
    let ticks = (0..heights.len())
        .step_by(TICK_COLUMNS)
        .map(|column| format!("{:<TICK_COLUMNS$}", column * step));
    lines.push(format!("      {}", ticks.collect::<String>()));
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_grow_from_the_even_line() {
        let lines = chart(&[0.5, 0.7, 1.0, 0.4, 0.0], &[3]);
        assert_eq!(lines[0], "100% |  #");
        assert_eq!(lines[3..7], ["     | ##", "     | ##", " 50% |-----", "     |   ##"]);
        assert_eq!(lines[10..], ["  0% |    #", "     +---^-", "      0"]);
    }

    #[test]
    fn a_long_game_fits_the_width() {
        assert!(chart(&[1.0; 1000], &[]).iter().all(|line| line.len() <= 80));
    }
}
