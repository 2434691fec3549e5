//! `convert`, and through it the input and output that every command shares.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use tempfile::TempDir;

use crate::run::{Ran, command, kansosen};

const GAME: &str = "先手：太郎\n1 ７六歩(77)\n*初手\n2 ３四歩(33)\n3 投了\n";
const USI: &str = "position startpos moves 7g7f 3c3d\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs `convert`, with each word that starts with `@` as a path in this folder.
    fn convert(&self, line: &str) -> Ran {
        let word = |word: &str| word.strip_prefix('@').map_or(word.into(), |name| self.path(name));
        let words: Vec<String> = ["convert"].into_iter().chain(line.split(' ')).map(word).collect();
        kansosen(&words.iter().map(String::as_str).collect::<Vec<_>>(), "")
    }
}

#[test]
fn standard_input_is_converted_and_losses_are_told_once() {
    let ran = kansosen(&["convert", "-", "--to", "usi"], &GAME.repeat(2));
    assert_eq!((ran.code, ran.out), (Some(0), USI.repeat(2)));
    assert_eq!(ran.err.matches("USI cannot hold comments").count(), 1, "{}", ran.err);
}

#[test]
fn a_position_may_be_the_argument_and_any_ply_may_be_drawn() {
    let ran = kansosen(&["convert", USI.trim(), "--to", "sfen", "--ply", "1"], "");
    assert_eq!(ran.out, "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2\n");
    let ran = kansosen(&["convert", USI.trim(), "--to", "bod", "--ply", "3"], "");
    assert!(ran.code == Some(1) && ran.err.contains("has only 2 moves"), "{}", ran.err);
}

#[test]
fn a_folder_is_read_in_order_and_bad_files_spare_the_rest() {
    let folder = Folder::with(&[
        ("in/b.CSA", "+2726FU"),
        ("in/a/game.kif", GAME),
        ("in/a/bad.kif", "\n1 ７五歩(77)\n2 ３四歩(33)"),
        ("in/._b.csa", "\0\0junk"),
        ("in/board.png", "\0\0junk"),
    ]);
    let ran = folder.convert("@in @missing.kif --to usi --lang ja");
    assert_eq!((ran.code, ran.out), (Some(1), format!("{USI}position startpos moves 2g2f\n")));
    assert!(ran.err.contains("bad.kif: 2行目: 「７五歩(77)」: 指せない手です"), "{}", ran.err);
    assert!(ran.err.contains("missing.kif: ファイルまたはフォルダーが見つかりません"));
    assert!(ran.err.contains("board.png") && !ran.err.contains("junk"));
}

#[test]
fn the_extension_of_the_output_chooses_the_format_and_the_encoding() {
    let folder = Folder::with(&[("game.txt", GAME)]);
    let name = encoding_rs::SHIFT_JIS.encode("太郎").0;
    for (line, file, name) in [
        ("@game.txt -o @a.kif", "a.kif", &*name),
        ("@game.txt --to kif -o @b.kifu", "b.kifu", "太郎".as_bytes()),
        ("@game.txt --to kifu -o @c.kif", "c.kif", &*name),
    ] {
        assert_eq!(folder.convert(line).code, Some(0));
        assert!(folder.read(file).windows(name.len()).any(|bytes| bytes == name), "{line}");
    }
    assert_eq!(folder.convert("@game.txt").code, Some(2));
}

#[test]
fn an_input_is_replaced_only_when_asked_and_only_if_all_of_it_was_read() {
    let mixed = format!("{USI}position startpos moves 7g7e\n");
    let folder = Folder::with(&[("game.kifu", GAME), ("mixed.usi", &mixed)]);
    for line in ["@game.kifu -o @./game.kifu", "@. -o @game.kifu"] {
        let ran = folder.convert(line);
        assert!(ran.code == Some(1) && ran.err.contains("--overwrite"), "{}", ran.err);
    }
    assert_eq!(folder.read("game.kifu"), GAME.as_bytes());
    assert_eq!(folder.convert("@game.kifu -o @game.kifu --overwrite").code, Some(0));
    assert!(folder.read("game.kifu").starts_with(b"#KIF"));
    assert_eq!(folder.convert("@mixed.usi -o @mixed.usi --overwrite").code, Some(1));
    assert_eq!(folder.read("mixed.usi"), mixed.as_bytes());
}

#[test]
fn standard_output_is_not_read_back_as_input() {
    let folder = Folder::with(&[("a.usi", USI)]);
    let mut convert = command();
    convert.args(["convert", &folder.path(""), "--to", "usi"]);
    let output = convert.stdout(fs::File::create(folder.path("z.usi")).unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("z.usi is both"));
}

#[test]
fn with_nothing_to_write_the_old_output_stays() {
    let folder = Folder::with(&[("empty.kif", ""), ("old.usi", USI)]);
    assert_eq!(folder.convert("@empty.kif -o @old.usi").code, Some(1));
    assert_eq!(folder.read("old.usi"), USI.as_bytes());
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_folder_gets_one_file_a_game_and_keeps_those_it_has() {
    let folder = Folder::with(&[("x/games.usi", &USI.repeat(2)), ("y/games.kif", GAME)]);
    assert_eq!(folder.convert("@x @y --to ki2u -o @out/").code, Some(0));
    for name in ["out/games.ki2u", "out/games-2.ki2u", "out/games_2.ki2u"] {
        assert_eq!(folder.convert(&format!("@{name} --to usi")).out, USI);
    }
    let before = folder.read("out/games.ki2u");
    assert_eq!(folder.convert("@y --to ki2u -o @out").code, Some(1));
    assert_eq!(folder.read("out/games.ki2u"), before);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[("many.usi", &USI.repeat(20_000))]);
    let mut convert = command();
    convert.args(["convert", &folder.path("many.usi"), "--to", "usi"]);
    let mut child = convert.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output =
        command().args(["convert", USI.trim(), "--to", "usi"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("the disk is full"));
}
