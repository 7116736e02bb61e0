//! Chooses a method of counting. Each says whether it applies and what it would cost.
//!
//! Estimating a cost is work too, so the methods are asked in rounds. Each round allows
//! more work, until the allowance would be large beside the cheapest plan so far.

use super::offer::{Allowance, CountRequest, CountingPlan, Offer, Subproblem};
use super::options::CountOptions;
use super::strategist::{devise, planning_allowance};
use super::strategy::Strategy;
use super::{placements, series, sweep};
use crate::base::fault::Result;
use crate::base::method::Method;
use crate::base::sorting::Order;
use crate::base::words::counted;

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

/// The methods that are tried besides the search, which always applies.
const SPECIAL: [Method; 3] = [Method::Series, Method::Placements, Method::Sweep];

/// The cheapest plan. `None` if the problem is seen to have no solution.
pub fn choose<'a, const W: usize>(
    subproblem: &Subproblem<'a, W>,
    request: CountRequest,
) -> Result<Option<Box<dyn CountingPlan + 'a>>> {
    let CountRequest { counting, options, control, .. } = request;
    let limit = counting.limit;
    let mut special = SpecialMethods { subproblem, options, limit, offers: Vec::new() };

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
    let tries_special = |of_search: f64| match options.method {
        Some(method) => method != Method::Search,
        None => of_search > WORTH_ANOTHER_METHOD,
    };
    while tries_special(search.cost_up_to(limit)) {
        special.ask(&search, work)?;
        // A method that must be used is worth all the planning that it needs.
        while counting.method.is_some() && special.is_undecided() && work < MOST_PLANNING
        {
            work = (work * GROWTH).min(MOST_PLANNING);
            special.ask(&search, work)?;
        }
        let of_special = special.cheapest(None);
        let of_search = search.cost_up_to(limit);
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

    let mut offers = special.offers;
    offers.insert(0, (Method::Search, Offer::Feasible(Box::new(search))));
    offers.order_by(|(_, a), (_, b)| a.cost(limit).total_cmp(&b.cost(limit)));
    if let Some(forced) = options.method {
        offers.order_by_key(|(method, offer)| {
            (offer.cost(limit).is_infinite(), *method != forced)
        });
    }

    if let Some(method) = counting.method {
        require_plan(method, &offers)?;
    }

    control.explain(|| explanation(subproblem, &offers, options));
    let mut plans = offers.into_iter().filter_map(|(_, offer)| match offer {
        Offer::Feasible(plan) => Some(plan),
        Offer::Declined(_) | Offer::Undecided | Offer::Slower => None,
    });
    Ok(plans.next())
}

fn require_plan(method: Method, offers: &[(Method, Offer)]) -> Result<()> {
    let offer = offers.iter().find(|(offered_by, _)| *offered_by == method);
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

/// The work that a method may spend on an offer, when the best plan has this cost. A
/// better method can gain far more than a better search, and so gets a larger share.
fn allowance_beside(cost: f64) -> f64 {
    const SHARE: f64 = 0.02;
    planning_allowance(cost).max(SHARE * cost).min(MOST_PLANNING)
}

/// The special methods, with their latest offers.
struct SpecialMethods<'a, 's, const W: usize> {
    subproblem: &'s Subproblem<'a, W>,
    options: CountOptions,
    limit: u128,
    offers: Vec<(Method, Offer<'a>)>,
}

impl<const W: usize> SpecialMethods<'_, '_, W> {
    /// Asks each method for an offer. An undecided offer does not replace an earlier one.
    fn ask(&mut self, search: &Strategy<W>, work: f64) -> Result<()> {
        let CountOptions { method: forced, forces_rare_paths, .. } = self.options;
        if self.offers.is_empty() {
            let is_wanted = |&method: &Method| forced.is_none_or(|it| it == method);
            let methods = SPECIAL.into_iter().filter(is_wanted);
            self.offers.extend(methods.map(|method| (method, Offer::Undecided)));
        }

        let of_search = search.cost_up_to(self.limit);
        for index in 0..self.offers.len() {
            self.subproblem.control.check()?;
            let (method, ref former) = self.offers[index];
            if matches!(former, Offer::Declined(_)) {
                continue;
            }

            let mut allowance =
                Allowance { work, to_beat: f64::INFINITY, forces_rare_paths };
            if forced.is_none() {
                let cheapest = self.cheapest(None).min(of_search);
                allowance.work = work.min(allowance_beside(cheapest));
                allowance.to_beat = self.cheapest(Some(method)).min(of_search);
            }
            let offer = match method {
                Method::Search => continue,
                Method::Sweep => sweep::offer(self.subproblem, allowance),
                Method::Placements => {
                    placements::offer(self.subproblem, search, allowance)
                }
                Method::Series => series::offer(self.subproblem, allowance),
            };
            if !matches!(offer, Offer::Undecided) {
                self.offers[index].1 = offer;
            }
        }
        Ok(())
    }

    fn is_undecided(&self) -> bool {
        self.offers.iter().all(|(_, offer)| matches!(offer, Offer::Undecided))
    }

    /// The least cost among the offers, ignoring that of the method `except`.
    fn cheapest(&self, except: Option<Method>) -> f64 {
        let others = self.offers.iter().filter(|&&(method, _)| Some(method) != except);
        others
            .map(|(_, offer)| offer.cost(self.limit))
            .fold(f64::INFINITY, f64::min)
    }
}

/// The text for `--explain`. The chosen offer must be the first of `offers`.
fn explanation<const W: usize>(
    subproblem: &Subproblem<W>,
    offers: &[(Method, Offer)],
    options: CountOptions,
) -> String {
    let problem = &subproblem.network.problem;
    let mut text = format!(
        "Counting {} under {}, by {}. Estimates are for one thread:",
        counted(problem.cells(), "open cell"),
        counted(problem.constraints.len(), "constraint"),
        offers[0].0.name(),
    );
    for (method, offer) in offers {
        text += &format!(
            "\n  {:12}{}",
            format!("{}:", method.name()),
            offer.in_words()
        );
    }
    if offers.len() == 1 && options.method.is_none() {
        text += "\n  That is too short for another method to be worth planning.";
    }
    text
}
