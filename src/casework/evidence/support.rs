//! How near a claim must be to a duty.

/// A logistic regression, fitted to model-labelled cases.
const COSINE: f32 = 16.0;
const COVERAGE: f32 = 1.6;
const CLAIM_LENGTH: f32 = 2.8;
const DUTY_LENGTH: f32 = 1.3;
const POST: f32 = -3.0;
const INTERCEPT: f32 = -13.0;

/// Lengths count within the range that the fit saw.
const STEMS: (usize, usize) = (3, 14);
/// The size of the cases that the fit saw.
const SMALL_CASE: usize = 6;
/// Less than independent claims would call for, since one person's claims are much alike.
const CHANCE: f32 = -0.75;
/// With no model, a claim holds this much of the duty's words, by their rarity.
const ENOUGH_COVERAGE: f32 = 0.3;

/// The most that a disowned passage can raise the bar.
const MAX_DOUBT: f32 = 2.0;

/// The score that a claim must pass. Where the case speaks of this very duty only to disown it,
/// a faint likeness is probably the work next door: carrying the radio that others repaired.
pub(super) fn bar(best_disowned: f32) -> f32 {
    (best_disowned - MAX_DOUBT).clamp(0.0, MAX_DOUBT)
}

pub(super) struct Comparison {
    pub cosine: Option<f32>,
    /// The share of the duty's words, by their rarity, that the claim holds.
    pub coverage: f32,
    pub shared_stems: usize,
    pub duty_stems: usize,
    pub claim_stems: usize,
    pub names_a_post: bool,
    pub claims_in_case: usize,
}

impl Comparison {
    /// Above zero where the claim supports the duty.
    pub fn support(&self) -> f32 {
        let Some(cosine) = self.cosine else { return self.support_by_words() };
        let length = |stems: usize| (stems.clamp(STEMS.0, STEMS.1) as f32).ln();
        // The more claims there are, the likelier it is that one lies near by chance.
        let chance = (self.claims_in_case.max(SMALL_CASE) as f32 / SMALL_CASE as f32).ln();
        INTERCEPT
            + COSINE * cosine
            + COVERAGE * self.coverage
            // Detail dilutes a cosine.
            + CLAIM_LENGTH * length(self.claim_stems)
            + DUTY_LENGTH * length(self.duty_stems)
            + POST * f32::from(self.names_a_post)
            + CHANCE * chance
    }

    fn support_by_words(&self) -> f32 {
        let is_coincidence = self.shared_stems < self.duty_stems.min(2);
        if is_coincidence { 0.0 } else { self.coverage - ENOUGH_COVERAGE }
    }
}
