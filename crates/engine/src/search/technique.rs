//! The parts of the search that can be switched off, to measure in matches what each is worth.

macro_rules! techniques {
    ($($technique:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Technique {
            $($technique,)*
        }

        impl Technique {
            pub const ALL: &[Self] = &[$(Self::$technique,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$technique => $name,)*
                }
            }
        }
    };
}

techniques! {
    Aspiration "aspiration",
    MoveOrder "move-order",
    MateInOne "mate-in-one",
    Continuations "continuation-history",
    Correction "correction-history",
    ReverseFutility "reverse-futility",
    NullMove "null-move",
    ProbCut "probcut",
    Reductions "reductions",
    LateMoves "late-move-pruning",
    Futility "futility",
    Exchanges "exchange-pruning",
    Singular "singular-extension",
    CheckExtension "check-extension",
}
