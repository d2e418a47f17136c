//! The queues for one kind of work, and whose turn it is.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::company::Company;
use super::{Party, Requester};

/// Does the work, and returns the step that hands over its result.
pub(super) type Job = Box<dyn FnOnce() -> Box<dyn FnOnce()> + Send>;

/// How many jobs run at once.
pub(super) struct Width {
    /// More than one party can fill, so that a newcomer waits for no long job to end.
    pub threads: usize,
    /// Once a party has this many, it can start only a job of a route on which it has none.
    /// It is one less while others use the server, which leaves them a core.
    pub share: usize,
    pub per_party: usize,
}

pub(super) struct Lane {
    width: Width,
    max_queued: usize,
    /// Only those with a job that runs or waits.
    parties: HashMap<Party, Backlog>,
    running: usize,
    queued: usize,
    /// Counts arrivals and starts. Whoever has the lowest number has waited longest for a turn.
    clock: u64,
    company: Arc<Company>,
}

struct Backlog {
    running: usize,
    turn: u64,
    routes: Vec<Queue>,
}

struct Queue {
    route: Arc<str>,
    running: usize,
    turn: u64,
    jobs: VecDeque<(u64, Job)>,
}

pub(super) struct Started {
    pub party: Party,
    pub route: Arc<str>,
    pub job: Job,
}

impl Lane {
    pub fn new(width: Width, max_queued: usize, company: Arc<Company>) -> Self {
        Self {
            width,
            max_queued,
            parties: HashMap::new(),
            running: 0,
            queued: 0,
            clock: 0,
            company,
        }
    }

    pub fn is_full(&self) -> bool {
        self.running > 0 && self.queued >= self.max_queued
    }

    /// Drops a job, unless it has started.
    pub fn withdraw(&mut self, Requester { party, route, .. }: &Requester, number: u64) {
        let backlog = self.parties.get_mut(party);
        if let Some(queue) = backlog.and_then(|backlog| backlog.queue(route))
            && let Ok(place) = queue.jobs.binary_search_by_key(&number, |(number, _)| *number)
        {
            queue.jobs.remove(place);
            self.queued -= 1;
            self.forget_idle(party);
        }
    }

    /// Returns the job's number.
    pub fn push(&mut self, requester: &Requester, job: Job) -> u64 {
        self.clock += 1;
        let (Requester { party, route, .. }, turn) = (requester, self.clock);
        let arriving = || Backlog { running: 0, turn, routes: Vec::new() };
        let backlog = self.parties.entry(party.clone()).or_insert_with(arriving);
        match backlog.queue(route) {
            Some(queue) => queue.jobs.push_back((turn, job)),
            None => {
                let (route, jobs) = (route.clone(), [(turn, job)].into());
                backlog.routes.push(Queue { route, running: 0, turn, jobs });
            }
        }
        self.queued += 1;
        turn
    }

    /// Of the parties that may start a job, the one with the fewest running goes first, and likewise of its routes.
    pub fn start_next(&mut self) -> Option<Started> {
        if self.queued == 0 || self.running >= self.width.threads {
            return None;
        }
        let ready = self.parties.iter_mut().filter_map(|(party, backlog)| {
            let share = self.width.share - usize::from(self.company.has_others_than(party));
            let place = backlog.next_route(share, self.width.per_party)?;
            Some((party, backlog, place))
        });
        let (party, backlog, place) =
            ready.min_by_key(|(_, backlog, _)| (backlog.running, backlog.turn))?;
        let queue = &mut backlog.routes[place];
        let (_, job) = queue.jobs.pop_front()?;
        self.clock += 1;
        (backlog.turn, queue.turn) = (self.clock, self.clock);
        queue.running += 1;
        backlog.running += 1;
        self.running += 1;
        self.queued -= 1;
        Some(Started { party: party.clone(), route: queue.route.clone(), job })
    }

    pub fn finish(&mut self, party: &Party, route: &str) {
        let backlog = self.parties.get_mut(party).expect("kept while its job runs");
        backlog.queue(route).expect("kept while its job runs").running -= 1;
        backlog.running -= 1;
        self.running -= 1;
        self.forget_idle(party);
    }

    /// Past capacity, the longest queue loses its newest job.
    pub fn shed(&mut self) {
        if self.queued <= self.max_queued {
            return;
        }
        let queues = self.parties.iter_mut().flat_map(|(party, backlog)| {
            backlog.routes.iter_mut().map(move |queue| (party, queue))
        });
        let longest = queues.max_by_key(|(_, queue)| {
            (queue.jobs.len(), queue.jobs.back().map(|(number, _)| *number))
        });
        if let Some((party, queue)) = longest {
            let party = party.clone();
            queue.jobs.pop_back();
            self.queued -= 1;
            self.forget_idle(&party);
        }
    }

    fn forget_idle(&mut self, party: &Party) {
        let Some(backlog) = self.parties.get_mut(party) else { return };
        backlog.routes.retain(|queue| queue.running > 0 || !queue.jobs.is_empty());
        if backlog.routes.is_empty() {
            self.parties.remove(party);
        }
    }
}

impl Backlog {
    fn queue(&mut self, route: &str) -> Option<&mut Queue> {
        self.routes.iter_mut().find(|queue| *queue.route == *route)
    }

    /// The place of the route whose job this party may start now.
    fn next_route(&self, share: usize, per_party: usize) -> Option<usize> {
        let most = |queue: &Queue| if queue.running == 0 { per_party } else { share };
        let queues = self.routes.iter().enumerate();
        let ready =
            queues.filter(|(_, queue)| !queue.jobs.is_empty() && self.running < most(queue));
        ready.min_by_key(|(_, queue)| (queue.running, queue.turn)).map(|(place, _)| place)
    }
}
