//! Chooses a way to count. Each says whether it applies and what it would cost.
//!
//! Estimating a cost is work too, so the ways are asked in rounds. Each round allows more
//! work, until the allowance would be large beside the cheapest plan so far.

use super::offer::{Allowance, CountRequest, CountingPlan, Offer, Subproblem};
use super::strategist::{devise, planning_allowance};
use super::strategy::Strategy;
use super::sweep::LONGEST_REPEATED;
use super::ways::{Bidders, Way};
use crate::base::fault::Result;
use crate::base::method::Method;
use crate::base::sorting::Order;
use crate::base::words::counted;
use crate::search::request::Shard;

/// The work for the first round, and the factor from one round to the next.
const FIRST_ALLOWANCE: f64 = 6e6;
const GROWTH: f64 = 6.0;
/// Another round is held only if its allowance would grow by more than this factor.
const WORTH_ANOTHER_ROUND: f64 = 1.5;
/// No method plans for much more than a second in a round.
const MOST_PLANNING: f64 = 1e9;
/// A search is improving while each new plan divides its cost by more than this.
const IMPROVEMENT: f64 = 3.0;
/// The most by which one more round of planning is expected to divide a search's cost.
const WITHIN_REACH: f64 = 30.0;
/// No better plan could make a search of this cost (about thirty years) feasible, so it
/// does not count as improving.
const HOPELESS: f64 = 1e18;
/// A search that costs less is over before another method could be planned.
const WORTH_ANOTHER_METHOD: f64 = 1e7;

/// An offer is not refined if it is this many times cheaper than any other, and not `LONG`.
const FAR_AHEAD: f64 = 1e6;
const LONG: f64 = 1e10;

/// What runs have shown: for some ways, a cost that they exceed.
#[derive(Clone, Default)]
pub struct Lessons(Vec<(Way, f64)>);

impl Lessons {
    pub fn with(&self, way: Way, cost: f64) -> Self {
        Self([&self.0[..], &[(way, cost)]].concat())
    }

    fn least_cost(&self, way: Way) -> f64 {
        let own = self.0.iter().filter(|(learnt_of, _)| *learnt_of == way);
        own.map(|&(_, cost)| cost).fold(0.0, f64::max)
    }
}

pub struct Choice<'a> {
    pub way: Way,
    pub plan: Box<dyn CountingPlan + 'a>,
    /// The plan's cost, for the request's limit and after the lessons.
    pub cost: f64,
    /// The text for `--explain`.
    pub explanation: String,
}

/// The cheapest plan. `None` if the problem is seen to have no solution.
pub fn choose<'a, const W: usize>(
    subproblem: &Subproblem<'a, W>,
    request: CountRequest,
    lessons: &Lessons,
) -> Result<Option<Choice<'a>>> {
    let CountRequest { counting, options, control, .. } = request;
    let limit = counting.limit;
    let quantity = request.histogram.map(|histogram| histogram.quantity);
    let bidders = Bidders {
        subproblem,
        quantity,
        chains: Vec::new(),
        tried_with: 0.0,
    };
    let mut auction = Auction { bidders, request, lessons, offers: Vec::new() };

    let devised = |work| -> Result<Option<Strategy<W>>> {
        let mut search = devise(subproblem.network, limit, options, work, control)?;
        if let Some(search) = &mut search {
            search.correct_estimate(control);
        }
        Ok(search)
    };
    let mut work = FIRST_ALLOWANCE;
    let Some(mut search) = devised(work)? else {
        return Ok(None);
    };

    let mut is_improving = search.cost() < HOPELESS;
    let mut is_last_round = false;
    while auction.is_worth_holding(&search) {
        auction.ask(&search, work)?;
        // A method that must be used is worth all the planning that it needs.
        while auction.lacks_the_forced_method() && work < MOST_PLANNING {
            work = (work * GROWTH).min(MOST_PLANNING);
            auction.ask(&search, work)?;
        }
        let of_special = auction.cheapest(None);
        let of_search = auction.cost_of(&search);
        let worth_spending = allowance_beside(of_special.min(of_search));
        if is_last_round || WORTH_ANOTHER_ROUND * work >= worth_spending {
            break;
        }
        work = (work * GROWTH).min(worth_spending);
        is_last_round = WORTH_ANOTHER_ROUND * work >= worth_spending;

        // A search is costly to plan. Once more work stops improving it, it is planned
        // again only in the last round, and only if it might still win.
        if is_improving || (is_last_round && of_search < WITHIN_REACH * of_special) {
            let Some(better) = devised(work.min(planning_allowance(of_special)))? else {
                return Ok(None);
            };
            is_improving = IMPROVEMENT * better.cost() < search.cost();
            search = better;
        }
    }
    auction.close(search)
}

/// The work that a way may spend on an offer, when the best plan has this cost. A better
/// way can gain far more than a better search, and so gets a larger share.
fn allowance_beside(cost: f64) -> f64 {
    const SHARE: f64 = 0.02;
    planning_allowance(cost).max(SHARE * cost).min(MOST_PLANNING)
}

/// The special ways, with their latest offers.
struct Auction<'a, 's, const W: usize> {
    bidders: Bidders<'a, 's, W>,
    request: CountRequest<'s>,
    lessons: &'s Lessons,
    offers: Vec<(Way, Offer<'a>)>,
}

impl<'a, const W: usize> Auction<'a, '_, W> {
    /// Whether the request lets this way be used, as long as it applies.
    fn is_wanted(&self, way: Way) -> bool {
        let CountRequest { counting, options, histogram, .. } = self.request;
        counting.method.is_none_or(|method| method == way.method())
            && options.way.is_none_or(|forced| forced == way)
            && (histogram.is_none() || way.can_tally())
    }

    fn cost_of(&self, search: &Strategy<W>) -> f64 {
        let cost = search.cost_up_to(self.request.counting.limit);
        cost.max(self.lessons.least_cost(Way::Search))
    }

    fn cost_of_offer(&self, (way, offer): &(Way, Offer)) -> f64 {
        offer
            .cost(self.request.counting.limit)
            .max(self.lessons.least_cost(*way))
    }

    /// The least cost among the offers, ignoring that of the way `except`.
    fn cheapest(&self, except: Option<Way>) -> f64 {
        let others = self.offers.iter().filter(|&&(way, _)| Some(way) != except);
        others
            .map(|offer| self.cost_of_offer(offer))
            .fold(f64::INFINITY, f64::min)
    }

    fn is_worth_holding(&self, search: &Strategy<W>) -> bool {
        // Shards cannot change their plan halfway, so they do not trust a short estimate.
        let is_sharded = self.request.counting.shard != Shard::WHOLE;
        let is_worth_it = is_sharded
            || !self.is_wanted(Way::Search)
            || self.cost_of(search) > WORTH_ANOTHER_METHOD;
        is_worth_it && Way::SPECIAL.into_iter().any(|way| self.is_wanted(way))
    }

    fn lacks_the_forced_method(&self) -> bool {
        self.request
            .counting
            .method
            .is_some_and(|method| method != Method::Search)
            && self.cheapest(None).is_infinite()
            && self
                .offers
                .iter()
                .any(|(_, offer)| !matches!(offer, Offer::Declined(_)))
    }

    /// Asks each way for an offer. An undecided offer does not replace an earlier one.
    fn ask(&mut self, search: &Strategy<W>, work: f64) -> Result<()> {
        if self.offers.is_empty() {
            let ways = Way::SPECIAL.into_iter().filter(|&way| self.is_wanted(way));
            self.offers = ways.map(|way| (way, Offer::Undecided)).collect();
        }

        let of_search = if self.is_wanted(Way::Search) {
            self.cost_of(search)
        } else {
            f64::INFINITY
        };
        for index in 0..self.offers.len() {
            self.request.control.check()?;
            let (way, ref former) = self.offers[index];
            // A better estimate would change nothing for a way that is far ahead or hopeless.
            let (own, to_beat) = (
                self.cost_of_offer(&self.offers[index]),
                self.cheapest(Some(way)).min(of_search),
            );
            let is_far_ahead =
                way == Way::SweepByCells && FAR_AHEAD * own < to_beat && own < LONG;
            let is_hopeless =
                way == Way::ChainedSearch && own.is_finite() && own > HOPELESS;
            if matches!(former, Offer::Declined(_)) || is_far_ahead || is_hopeless {
                continue;
            }
            let allowance = Allowance {
                work: work.min(allowance_beside(self.cheapest(None).min(of_search))),
                to_beat,
                forces_rare_paths: self.request.options.forces_rare_paths,
            };
            let offer = self.bidders.offer(way, search, allowance);
            if !matches!(offer, Offer::Undecided) {
                self.offers[index].1 = offer;
            }
        }
        Ok(())
    }

    /// The time that an offer takes, as a cost. Shards share any plan but a sweep.
    fn time_of(&self, offer: &(Way, Offer)) -> f64 {
        let cost = self.cost_of_offer(offer);
        let is_repeated = offer.0.method() == Method::Sweep && cost > LONGEST_REPEATED;
        if is_repeated {
            cost * self.request.counting.shard.of as f64
        } else {
            cost
        }
    }

    fn close(mut self, search: Strategy<W>) -> Result<Option<Choice<'a>>> {
        let mut offers = std::mem::take(&mut self.offers);
        offers.insert(0, (Way::Search, Offer::Feasible(Box::new(search))));
        // Where a method fails, its most general way has the reason that is shown.
        offers[1..].reverse();
        offers.order_by(|a, b| self.time_of(a).total_cmp(&self.time_of(b)));
        offers.order_by_key(|offer| {
            (self.time_of(offer).is_infinite(), !self.is_wanted(offer.0))
        });
        if let Some(method) = self.request.counting.method {
            require_plan(method, &offers)?;
        }

        let explanation = self.explanation(&offers);
        let cost = self.cost_of_offer(&offers[0]);
        Ok(match offers.swap_remove(0) {
            (way, Offer::Feasible(plan)) => Some(Choice { way, plan, cost, explanation }),
            _ => None,
        })
    }

    /// The text for `--explain`: the best offer of each method, with the chosen one first.
    fn explanation(&self, offers: &[(Way, Offer)]) -> String {
        let problem = &self.bidders.subproblem.network.problem;
        // A quantity comes with a constraint of its own, which the script did not state.
        let constraints =
            problem.constraints.len() - usize::from(self.request.histogram.is_some());
        let mut text = format!(
            "Counting {} under {}, by {}. Estimates are for one thread:",
            counted(problem.cells(), "open cell"),
            counted(constraints, "constraint"),
            offers[0].0.method().name(),
        );
        for (index, (way, offer)) in offers.iter().enumerate() {
            if offers[..index]
                .iter()
                .all(|(better, _)| better.method() != way.method())
            {
                let name = format!("{}:", way.method().name());
                text += &format!(
                    "\n  {name:12}{}",
                    offer.in_words(self.lessons.least_cost(*way))
                );
            }
        }
        if offers.len() == 1 && self.is_wanted(Way::SweepByCells) {
            text += "\n  That is too short for another method to be worth planning.";
        }
        text
    }
}

fn require_plan(method: Method, offers: &[(Way, Offer)]) -> Result<()> {
    let offer = offers.iter().find(|(way, _)| way.method() == method);
    let reason = match offer.map(|(_, offer)| offer) {
        Some(Offer::Feasible(_)) => return Ok(()),
        Some(Offer::Declined(reason)) => reason,
        Some(Offer::Slower) => "it would take years",
        Some(Offer::Undecided) | None => "the model is too large for it to plan",
    };
    Err(method.refusal(
        reason,
        "name another method; `search` applies to every model",
    ))
}
