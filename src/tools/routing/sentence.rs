//! A question's words, and the service that it names.

use super::cues::says;
use crate::crosswalk::Service;
use crate::crosswalk::vocabulary::{Kind, is_rank};
use crate::crosswalk::words::{self, Word};

pub struct Sentence<'a> {
    pub text: &'a str,
    pub words: Vec<Word>,
    /// In order, with repeats.
    pub services: Vec<Service>,
    /// For each word, whether it is a label such as MOS, or part of a service's name.
    labels: Vec<bool>,
    /// For each word, whether it is part of what the question is about, and not of how it is asked.
    content: Vec<bool>,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str) -> Self {
        let (words, mut services) = (words::read(text), Vec::new());
        let mut labels: Vec<bool> = words.iter().map(|word| Kind::Label.has(&word.text)).collect();
        for place in 0..words.len() {
            if let Some((service, count)) = words::service_at(&words[place..]) {
                services.push(service);
                labels[place..place + count].fill(true);
            }
        }
        let frames = |word: &Word| {
            let cues = ["function_word", "frame_word", "mapping", "role"];
            is_rank(&word.text) || word.is_year() || cues.iter().any(|name| says(name, &word.text))
        };
        let content =
            words.iter().zip(&labels).map(|(word, label)| !label && !frames(word)).collect();
        Self { text, words, services, labels, content }
    }

    pub fn is_label(&self, place: usize) -> bool {
        self.labels[place]
    }

    pub fn is_content(&self, place: usize) -> bool {
        self.content[place]
    }

    pub fn content_places(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.words.len()).filter(|place| self.content[*place])
    }

    /// As typed, from one word to another.
    pub fn span(&self, first: usize, last: usize) -> &'a str {
        &self.text[self.words[first].span.start..self.words[last].span.end]
    }

    /// The one service that it names.
    pub fn service(&self) -> Option<Service> {
        let first = *self.services.first()?;
        self.services.iter().all(|other| *other == first).then_some(first)
    }
}
