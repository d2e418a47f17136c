//! Finding the civilian role that a question asks about.

use super::codes::Sentence;
use super::cues::{cue, says};
use crate::Result;
use crate::crosswalk::words::Gap;
use crate::database::Database;
use crate::reference::titles;

/// A longer text is a description of work.
const MAX_WORDS: usize = 30;
const MAX_TITLE_WORDS: usize = 12;

/// The job title, where the sentence is little more than a title or asks what its holder does or needs.
pub fn asked_about<'a>(sentence: &Sentence<'a>, db: &Database) -> Result<Option<&'a str>> {
    let text = sentence.text;
    let is_story = says("narrative", text) && !says("question", text);
    if sentence.words.len() > MAX_WORDS || is_story {
        return Ok(None);
    }
    let named =
        cue("named_role").captures(text).and_then(|found| found.iter().skip(1).flatten().next());
    if let Some((first, last)) = longest_title(sentence, db)? {
        let others = (0..sentence.words.len())
            .filter(|place| !(first..=last).contains(place) && sentence.is_content(*place));
        let others: Vec<usize> = others.collect();
        let acts_on_it = others.iter().any(|place| {
            (first.saturating_sub(2)..first).contains(place)
                && ["ING", "ED"].iter().any(|end| sentence.words[*place].text.ends_with(end))
        });
        let is_named =
            named.is_some_and(|named| named.range().contains(&sentence.words[last].span.start));
        let asks = says("role", text)
            && !acts_on_it
            && others.len() <= if says("question", text) { 4 } else { 1 };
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

/// The first and last word of the longest run that O*NET lists as a title. Of equals, the later is taken.
pub fn longest_title(sentence: &Sentence, db: &Database) -> Result<Option<(usize, usize)>> {
    let (words, mut longest) = (&sentence.words, None::<(usize, usize)>);
    let may_bound = |place: &usize| {
        !says("function_word", &words[*place].text) || sentence.span(*place, *place) == "IT"
    };
    for first in (0..words.len()).filter(may_bound) {
        let known: Vec<String> = titles::completions(db, sentence.span(first, first), u32::MAX)?
            .iter()
            .map(|(title, _)| titles::title_key(title))
            .collect();
        let reach = (first + 1..words.len())
            .take(MAX_TITLE_WORDS)
            .take_while(|place| words[*place].gap < Gap::Break);
        for last in std::iter::once(first).chain(reach).filter(may_bound) {
            let is_longest = longest.is_none_or(|(start, end)| last - first >= end - start);
            let has_content = (first..=last).any(|place| sentence.is_content(place));
            if is_longest
                && has_content
                && known.contains(&titles::title_key(sentence.span(first, last)))
            {
                longest = Some((first, last));
            }
        }
    }
    Ok(longest)
}
