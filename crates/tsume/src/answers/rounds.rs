//! Many questions within one budget.

use crate::limits::{Budget, Spent};

/// Each open question gets this many nodes, then four times as many in each further round, so that
/// a hard one does not starve the rest.
const FIRST_ROUND_NODES: u64 = 4096;

/// Asks each question until it is answered, and returns those that were not. `goes_on` is given the
/// answers so far and the nodes of the next round.
pub fn settle<Question, Answer>(
    mut open: Vec<Question>,
    budget: &mut Budget,
    goes_on: impl Fn(&[Answer], u64) -> bool,
    mut ask: impl FnMut(&Question, &mut Budget) -> Result<Option<Answer>, Spent>,
) -> (Vec<Answer>, Vec<Question>) {
    let (mut answers, mut nodes) = (Vec::new(), FIRST_ROUND_NODES);
    while !open.is_empty() && !budget.is_empty() && nodes < u64::MAX && goes_on(&answers, nodes) {
        open.retain(|question| {
            !goes_on(&answers, nodes)
                || budget
                    .share(nodes, |budget| ask(question, budget))
                    .map(|found| answers.extend(found))
                    .is_err()
        });
        nodes = nodes.saturating_mul(4);
    }
    (answers, open)
}
