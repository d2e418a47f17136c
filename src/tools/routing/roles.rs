//! Finding the civilian role that a question asks about.

use super::cues::{CUES, says};
use super::sentence::Sentence;
use crate::Result;
use crate::base::database::Database;
use crate::crosswalk::words::Gap;
use crate::references::titles::{self, Listed};

/// A longer text is a description of work.
const MAX_WORDS: usize = 30;
const MAX_TITLE_WORDS: usize = 12;
/// How many content words a question about a role may have beside the title.
const MAX_OTHER_WORDS: usize = 4;

/// The job title, where the sentence is little more than a title or asks what its holder does or needs.
pub fn asked_about<'a>(sentence: &Sentence<'a>, db: &Database) -> Result<Option<&'a str>> {
    let text = sentence.text;
    let is_story = says("narrative", text) && !says("question", text);
    if sentence.words.len() > MAX_WORDS || is_story {
        return Ok(None);
    }
    let named =
        CUES["named_role"].captures(text).and_then(|found| found.iter().skip(1).flatten().next());
    if let Some((first, last)) = longest_title(sentence, db)? {
        let first = with_modifiers(sentence, first, last, db)?;
        let others: Vec<usize> =
            sentence.content_places().filter(|place| !(first..=last).contains(place)).collect();
        let acts_on_it = others.iter().any(|place| {
            (first.saturating_sub(2)..first).contains(place)
                && ["ING", "ED"].iter().any(|end| sentence.words[*place].text.ends_with(end))
        });
        let is_named =
            named.is_some_and(|named| named.range().contains(&sentence.words[last].span.start));
        // "What's the story on welders?"
        let is_topic = last + 1 == sentence.words.len()
            && others.len() <= 1
            && says("introduces_role", &text[..sentence.words[first].span.start]);
        let asks = (is_topic || says("role", text))
            && !acts_on_it
            && says("question", text)
            && others.len() <= MAX_OTHER_WORDS;
        if is_named || asks && !says("seeks_jobs", text) || others.is_empty() {
            return Ok(Some(sentence.span(first, last)));
        }
    }
    // A misspelt or unusual title is still asked about as one.
    let is_title = |named: &&str| {
        named.split(' ').count() <= 5
            && !named.split(' ').any(|word| word != "and" && says("function_word", word))
    };
    Ok(named.map(|named| named.as_str().trim()).filter(is_title))
}

/// Takes in the words before a title where they narrow it, as in "HVAC technician". Returns where it then begins.
fn with_modifiers(sentence: &Sentence, first: usize, last: usize, db: &Database) -> Result<usize> {
    let modifies =
        |place: &usize| sentence.is_content(*place) && sentence.words[place + 1].gap <= Gap::Blank;
    let is_asked = says("role", sentence.text) || says("question", sentence.text);
    match (0..first).rev().take(3).take_while(modifies).last().filter(|_| is_asked) {
        Some(start) if !titles::find(db, sentence.span(start, last))?.codes.is_empty() => Ok(start),
        _ => Ok(first),
    }
}

/// The first and last word of the longest run that O*NET lists as a title. Of equals, the later is taken.
pub fn longest_title(sentence: &Sentence, db: &Database) -> Result<Option<(usize, usize)>> {
    let (words, mut longest) =
        (&sentence.words[..sentence.words.len().min(MAX_WORDS)], None::<(usize, usize)>);
    let may_bound = |place: &usize| {
        !says("function_word", &words[*place].text) || sentence.span(*place, *place) == "IT"
    };
    for first in (0..words.len()).filter(may_bound) {
        let reach = (first + 1..words.len())
            .take(MAX_TITLE_WORDS)
            .take_while(|place| words[*place].gap < Gap::Break);
        for last in std::iter::once(first).chain(reach).filter(may_bound) {
            let listed = titles::how_listed(db, sentence.span(first, last))?;
            if listed == Listed::No {
                break;
            }
            let is_longest = longest.is_none_or(|(start, end)| last - first >= end - start);
            let has_content = (first..=last).any(|place| sentence.is_content(place));
            if listed == Listed::Whole && is_longest && has_content {
                longest = Some((first, last));
            }
        }
    }
    Ok(longest)
}
