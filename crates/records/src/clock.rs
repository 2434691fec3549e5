//! A record's time control, and what each player had left.

use shogi::Game;

use crate::header;

const BYOYOMI: &str = "秒読み";
const UNITS: [(&str, f64); 3] = [("時間", 3600.0), ("分", 60.0), ("秒", 1.0)];

/// In seconds, for each player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    pub main: f64,
    /// What each move may take once the main time is gone.
    pub byoyomi: f64,
    pub increment: f64,
}

impl TimeControl {
    /// Reads headers such as 各10分, 15分+60秒 and 1手10秒, and CSA's `00:25+30` and `600+10+0`.
    pub fn of(game: &Game) -> Option<Self> {
        let text = game.header(header::TIME_CONTROL)?;
        let mut control = Self::of_csa(text).or_else(|| Self::of_words(text))?;
        if let Some(extra) = game.header(BYOYOMI).and_then(Self::of_words) {
            control.byoyomi = extra.main + extra.byoyomi;
        }
        Some(control).filter(|it| it.main + it.byoyomi + it.increment > 0.0)
    }

    fn of_csa(text: &str) -> Option<Self> {
        let number = |part: &str| part.trim().parse::<u32>().ok().map(f64::from);
        let numbers: Vec<_> = text.split([':', '+']).map(number).collect::<Option<_>>()?;
        let &[first, second, third] = &numbers[..] else { return None };
        Some(match text.contains(':') {
            true => Self { main: 3600.0 * first + 60.0 * second, byoyomi: third, increment: 0.0 },
            false => Self { main: first, byoyomi: second, increment: third },
        })
    }

    fn of_words(text: &str) -> Option<Self> {
        let [hours, minutes, seconds] = UNITS.map(|(unit, length)| {
            let amount = |(at, _)| {
                let before: &str = &text[..at];
                let digits = &before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
                digits.parse::<u32>().ok()
            };
            text.match_indices(unit).find_map(amount).map(|amount| f64::from(amount) * length)
        });
        hours.or(minutes).or(seconds)?;
        let [hours, minutes, seconds] = [hours, minutes, seconds].map(Option::unwrap_or_default);
        let (byoyomi, increment) = match text.contains("フィッシャ") || text.contains("加算")
        {
            true => (0.0, seconds),
            false => (seconds, 0.0),
        };
        Some(Self { main: hours + minutes, byoyomi, increment })
    }
}

/// The seconds spent on each move of the main line.
pub fn seconds_spent(game: &Game) -> Vec<Option<f64>> {
    let times = game.main_line().skip(1).take(game.moves().count()).map(|id| game.node(id).time);
    times.map(|time| Some(time?.spent.as_secs_f64())).collect()
}

/// The mover's main time before each move and in the last position, by the times before it. It is
/// unknown until some time has been spent, after a move without a time, and once more has been spent
/// than the time control allows.
pub fn seconds_left(game: &Game) -> Vec<Option<f64>> {
    let control = TimeControl::of(game);
    let (mut left, mut is_running) = ([control.map(|it| it.main); 2], false);
    let mut all = vec![None];
    for (index, spent) in seconds_spent(game).into_iter().enumerate() {
        is_running |= spent.is_some_and(|spent| spent > 0.0);
        left[index % 2] =
            control.zip(left[index % 2]).zip(spent).and_then(|((control, left), spent)| {
                let rest = left + control.increment - spent;
                (rest + control.byoyomi >= -1.0).then_some(rest.max(0.0))
            });
        all.push(left[(index + 1) % 2].filter(|_| is_running));
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(control: &str, seconds: &str) -> Game {
        let row = format!(
            r#"{{"time_control": "{control}", "moves": "7g7f 3c3d 2g2f 8c8d", "seconds": {seconds}}}"#
        );
        crate::Reader::new(row.as_bytes()).next().unwrap().unwrap()
    }

    #[test]
    fn time_controls_are_read_as_the_sites_write_them() {
        let read =
            |text| TimeControl::of(&game(text, "[]")).map(|it| [it.main, it.byoyomi, it.increment]);
        assert_eq!(read("10分切れ負け"), Some([600.0, 0.0, 0.0]));
        assert_eq!(read("R対局 持ち時間15分"), Some([900.0, 0.0, 0.0]));
        assert_eq!(read("各1時間30分+60秒"), Some([5400.0, 60.0, 0.0]));
        assert_eq!(read("1手10秒"), Some([0.0, 10.0, 0.0]));
        assert_eq!(read("5分+5秒加算"), Some([300.0, 0.0, 5.0]));
        assert_eq!(
            [read("00:25+30"), read("600+0+10")],
            [Some([1500.0, 30.0, 0.0]), Some([600.0, 0.0, 10.0])]
        );
        assert_eq!([read("なし"), read("00:00+00")], [None, None]);
    }

    #[test]
    fn each_side_spends_its_own_time_and_a_clock_that_cannot_be_right_is_unknown() {
        let left = |control, seconds| seconds_left(&game(control, seconds));
        assert_eq!(
            left("1分+30秒", "[10, 80, 20, 5]"),
            [None, Some(60.0), Some(50.0), Some(0.0), Some(30.0)]
        );
        assert_eq!(left("1分", "[10, 80, 20, 5]")[3..], [None, Some(30.0)]);
        assert_eq!(left("1分", "[0, 0, 0, 0]"), [None; 5]);
    }
}
