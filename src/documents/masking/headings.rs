//! Names that have no label: at the head of a resume, after a greeting, and under a letter's closing.

use super::rules::RULES;
use super::{names, values};
use crate::documents::block::Block;
use crate::documents::labels::Topic;
use crate::documents::secret::Private;

/// How many blocks from the top a resume's heading may stand, and how far from its contact details.
const HEAD_BLOCKS: usize = 4;
const CLOSINGS: [&str; 9] = [
    "sincerely",
    "respectfully",
    "veryrespectfully",
    "vr",
    "regards",
    "bestregards",
    "thanks",
    "thankyou",
    "best",
];

/// Gives such blocks the label that a name box would.
pub(in crate::documents) fn label_headings(blocks: &mut [Block]) {
    let head = &blocks[..blocks.len().min(3 * HEAD_BLOCKS)];
    let has_contact = head.iter().any(|block| {
        let is_contact =
            |(_, kind): &_| matches!(kind, Private::Phone | Private::Email | Private::Address);
        values::shaped(&block.text).iter().any(is_contact) || RULES.locality.is_in(&block.text)
    });
    // In two columns, the name may head the second.
    let first_page = blocks.iter().enumerate().take_while(|(_, block)| block.page == 1);
    let largest = first_page
        .max_by(|a, b| a.1.size.total_cmp(&b.1.size).then(b.0.cmp(&a.0)))
        .map(|(at, _)| at);
    // A heading with an ordinary word in it counts only if there is no plainer one.
    let has_contact = has_contact
        && !head.iter().take(HEAD_BLOCKS).any(|block| names::is_heading(&block.text, false));
    for at in 0..blocks.len() {
        let is_signed = at > 0
            && blocks[at - 1].text.len() < 24
            && CLOSINGS.contains(&&*crate::base::text::squash(&blocks[at - 1].text));
        let block = &mut blocks[at];
        let is_top = at == 0 || Some(at) == largest;
        let is_name = if is_signed {
            names::leading(&block.text).is_some() && block.text.len() < 60
        } else {
            (is_top || at < HEAD_BLOCKS)
                && !block.label.is_known()
                && !block.is_form_wording
                && names::is_heading(&block.text, has_contact && is_top)
        };
        if is_name {
            block.label.topics.push(Topic::Secret(Private::Name));
        }
    }
}
