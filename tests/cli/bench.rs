//! `kansosen bench`.

use crate::run::kansosen;

#[test]
fn the_bench_signature_is_fixed() {
    let bench = kansosen(&["bench", "--depth", "7", "--format", "json"], "").json();
    assert_eq!(bench[0]["nodes"], 22_349);
}
