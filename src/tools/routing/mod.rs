//! Deciding, with no language model, which tool answers a question.

mod codes;
mod cues;
mod filters;
mod roles;
mod sentence;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use self::codes::{MAX_TITLE_WORDS, Mentions};
use self::cues::{CUES, says};
use self::sentence::Sentence;
use crate::Result;
use crate::base::database::Database;
use crate::base::named::named_enum;
use crate::base::text;
use crate::crosswalk::{CodeFilter, Crosswalk, Service};

/// With more words than this beside a code, and no question about it, a sentence describes work.
const MAX_WORDS_BESIDE_CODE: usize = 2;
/// As much as `lookup_crosswalk` takes.
const MAX_LOOKUP_BYTES: usize = 2_000;

named_enum! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Route {
        Lookup = "lookup",
        Occupation = "occupation",
        Search = "search",
        Evidence = "evidence",
    }
}

/// What a question asks for. As JSON, it is the arguments of the tool that answers it.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Request {
    Lookup {
        military_code: String,
        #[serde(flatten)]
        filter: CodeFilter,
    },
    /// The military codes of a civilian occupation.
    ReverseLookup {
        occupation: String,
        service: Option<Service>,
    },
    Occupation {
        occupation: String,
    },
    Search {
        query: String,
        #[serde(skip)]
        military_code: Option<String>,
    },
    Evidence {
        duty: String,
    },
}

#[derive(Debug)]
pub struct Routing {
    pub request: Request,
    pub why: &'static str,
}

impl Request {
    pub fn route(&self) -> Route {
        match self {
            Self::Lookup { .. } | Self::ReverseLookup { .. } => Route::Lookup,
            Self::Occupation { .. } => Route::Occupation,
            Self::Search { .. } => Route::Search,
            Self::Evidence { .. } => Route::Evidence,
        }
    }

    /// Those that were given.
    pub fn arguments(&self) -> Result<Map<String, Value>> {
        let mut arguments = Map::deserialize(serde_json::to_value(self)?)?;
        arguments.retain(|_, value| !value.is_null());
        Ok(arguments)
    }

    /// What a case can be checked for, if the question is about one piece of work.
    pub fn one_duty(&self) -> Option<&str> {
        match self {
            Self::Occupation { occupation: duty } | Self::Evidence { duty } => Some(duty),
            Self::Search { query, .. } if !query.contains('\n') => Some(query),
            _ => None,
        }
    }

    fn because(self, why: &'static str) -> Routing {
        Routing { request: self, why }
    }
}

/// The military codes that a sentence holds, as it writes them.
pub fn military_codes(sentence: &str, crosswalk: Crosswalk) -> Result<Vec<String>> {
    Ok(codes::mentions(&Sentence::new(sentence), crosswalk)?.typed)
}

pub fn decide(question: &str, db: &Database, crosswalk: Crosswalk) -> Result<Routing> {
    let text = &*text::tidy(question);
    if let Some(request) = named_route(text) {
        return Ok(request.because("It names its route."));
    }
    let sentence = Sentence::new(text);
    let mentions = codes::mentions(&sentence, crosswalk)?;
    let has_code = !mentions.typed.is_empty();
    if has_code && is_block_11(text) {
        // The whole text goes on, since its titles settle reused codes.
        return Ok(Request::Lookup { military_code: text.into(), filter: CodeFilter::default() }
            .because("It is a DD-214's list of specialties."));
    }
    if asks_for_evidence(text, has_code) {
        return Ok(evidence(text));
    }
    let asks_references = says("references", text);
    if has_code && is_about_code(text, &mentions, asks_references) {
        let filter = filters::given(&sentence, &mentions, crosswalk)?;
        return Ok(Request::Lookup { military_code: mentions.typed.join("; "), filter }
            .because("It asks about a military code."));
    }
    let onet_code = CUES["onet_code"].find(text).map(|code| code.as_str());
    if !asks_references && let Some(request) = reverse_lookup(&sentence, onet_code, db)? {
        return Ok(request.because("It asks which military codes are recorded for an occupation."));
    }
    if let Some(code) = onet_code {
        return Ok(
            Request::Occupation { occupation: code.into() }.because("It holds an O*NET-SOC code.")
        );
    }
    if !asks_references {
        if let Some(request) = military_title(&sentence, crosswalk)? {
            return Ok(request.because("It asks about a military job by its title."));
        }
        if let Some(title) = roles::asked_about(&sentence, db)? {
            return Ok(Request::Occupation { occupation: title.into() }
                .because("It asks about a civilian role by its title."));
        }
    }
    if doubts_a_person(text) {
        return Ok(evidence(text));
    }
    // A paste keeps its lines, which part its duties.
    let text = if question.trim().contains('\n') { question.trim() } else { text };
    let query = Some(CUES["search_head"].replace(text, ""))
        .filter(|query| query.contains(char::is_alphanumeric));
    let request = Request::Search {
        query: query.map_or(text.into(), Into::into),
        military_code: mentions.typed.into_iter().next(),
    };
    Ok(request.because("It describes work, and asks about no code, role or person."))
}

/// `search: ...` and the like.
fn named_route(text: &str) -> Option<Request> {
    let (name, rest) = text.split_once(':')?;
    let rest = Some(rest.trim().to_owned()).filter(|rest| !rest.is_empty())?;
    Some(match name.parse().ok()? {
        Route::Lookup => Request::Lookup { military_code: rest, filter: CodeFilter::default() },
        Route::Occupation => Request::Occupation { occupation: rest },
        Route::Search => Request::Search { query: rest, military_code: None },
        Route::Evidence => Request::Evidence { duty: rest },
    })
}

fn asks_for_evidence(text: &str, has_code: bool) -> bool {
    let looks_ahead = says("seeks_jobs", text) || (has_code && says("civilian", text));
    if looks_ahead {
        return false;
    }
    if says("did_they", text) {
        return true;
    }
    let asks_of_code = has_code && (says("mapping", text) || says("what_is_it", text));
    let about_papers =
        || says("papers", text) && (says("question", text) || says("inspects", text));
    // "Is it documented?" may also be asked of a code, or of the references.
    let is_attested = || {
        says("is_attested", text) && !says("library", text) && (!has_code || says("anyone", text))
    };
    let about_their_past = || says("about_them", text) && !says("future", text);
    !asks_of_code && (about_papers() || is_attested() || about_their_past())
}

/// A yes-or-no question about someone, which asks neither about their prospects nor about the references.
fn doubts_a_person(text: &str) -> bool {
    says("yes_or_no", text)
        && !["prospects", "future", "library"].iter().any(|name| says(name, text))
}

fn evidence(question: &str) -> Routing {
    Request::Evidence { duty: duty_in(question).into() }
        .because("It asks what one person did, or what their documents show.")
}

/// The question without its frame: "operate a forklift" in "Did he ever operate a forklift?"
fn duty_in(question: &str) -> &str {
    let end = CUES["evidence_tail"].find(question).map_or(question.len(), |tail| tail.start());
    let start = CUES["evidence_head"].find(&question[..end]).map_or(0, |head| head.end());
    if start < end { &question[start..end] } else { question }
}

fn is_about_code(text: &str, mentions: &Mentions, asks_references: bool) -> bool {
    if asks_references {
        return mentions.other_words <= 1;
    }
    let is_story = says("narrative", text);
    let is_brief = mentions.other_words <= if is_story { 1 } else { MAX_WORDS_BESIDE_CODE };
    let asks = says("question", text) || says("civilian", text);
    is_brief || asks || (says("mapping", text) && !is_story)
}

/// "Which Army jobs lead to paramedic?"
fn reverse_lookup(
    sentence: &Sentence,
    onet_code: Option<&str>,
    db: &Database,
) -> Result<Option<Request>> {
    if !says("reverse", sentence.text) {
        return Ok(None);
    }
    let title = roles::longest_title(sentence, db)?.map(|(first, last)| sentence.span(first, last));
    let service = sentence.service();
    Ok(onet_code
        .or(title)
        .map(|named| Request::ReverseLookup { occupation: named.into(), service }))
}

/// "The civilian equivalent of an Army combat medic."
fn military_title(sentence: &Sentence, crosswalk: Crosswalk) -> Result<Option<Request>> {
    let filter = CodeFilter { service: sentence.service(), ..CodeFilter::default() };
    let is_asked = says("counterpart", sentence.text)
        || filter.service.is_some() && says("civilian", sentence.text);
    let mut content = sentence.content_places();
    let Some(first) = content.next().filter(|_| is_asked) else { return Ok(None) };
    let last = content.next_back().unwrap_or(first);
    let title = sentence.span(first, last);
    let is_known =
        last - first < MAX_TITLE_WORDS && !crosswalk.look_up(title, &filter)?.rows.is_empty();
    Ok(is_known.then(|| Request::Lookup { military_code: title.into(), filter }))
}

fn is_block_11(text: &str) -> bool {
    says("block_11", text)
        && !says("narrative", text)
        && !text.contains('?')
        && text.len() <= MAX_LOOKUP_BYTES
}
