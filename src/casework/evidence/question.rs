//! What to ask a veteran whose documents don't settle a duty.

use crate::base::text;

const MAX_QUOTED_CHARS: usize = 300;

/// An open question that quotes the duty, and assumes neither answer.
pub fn question(duty: &str) -> String {
    let duty = text::tidy(duty);
    let duty = text::shorten(duty.trim_end_matches(['.', '?', '!']), MAX_QUOTED_CHARS);
    format!("Have you done work like this: “{duty}”? If so, where, how often, and with what?")
}
