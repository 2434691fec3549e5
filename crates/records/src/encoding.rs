//! Which encoding a record is in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_16BE, UTF_16LE};

/// How many bytes the detector is shown.
const SAMPLE: usize = 2048;
/// How many bytes are looked at for UTF-16.
pub const HEAD: usize = 256;

/// The encoding of text that is not UTF-8: Shift_JIS, or the EUC-JP of old Unix programs. `ahead`
/// starts with `line`.
pub fn legacy(line: &[u8], ahead: &[u8]) -> &'static Encoding {
    // Detecting takes longer than reading a whole game, so it is kept for lines that could be either.
    if EUC_JP.decode_without_bom_handling_and_without_replacement(line).is_none() {
        return SHIFT_JIS;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&ahead[..ahead.len().min(SAMPLE)], false);
    if detector.guess(Some(b"jp"), Utf8Detection::Deny) == EUC_JP { EUC_JP } else { SHIFT_JIS }
}

/// The kind of UTF-16 that a file starts in, if it is UTF-16. `chardetng` never guesses that, and
/// files without a byte order mark have always opened, so those are known by their ASCII characters.
pub fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let pairs = head[..head.len().min(HEAD)].as_chunks::<2>().0;
    let ascii = |unit: fn([u8; 2]) -> u16| {
        pairs.iter().filter(|&&pair| matches!(unit(pair), 9..=13 | 32..=126)).count()
    };
    let (count, unmarked) = std::cmp::max_by_key(
        (ascii(u16::from_be_bytes), UTF_16BE),
        (ascii(u16::from_le_bytes), UTF_16LE),
        |found| found.0,
    );
    match Encoding::for_bom(head) {
        Some((marked, _)) => Some(marked).filter(|marked| !marked.is_ascii_compatible()),
        None => (count >= 2 && !pairs.contains(&[0, 0])).then_some(unmarked),
    }
}
