//! Chooses a method of counting. Each says whether it applies and what it would cost.
//!
//! Finding that out is work too, so the methods are asked in rounds. Each round allows
//! more, until the allowance would be large beside the cheapest plan so far.

use super::effort::Effort;
use super::strategist::{devise, planning_allowance};
use super::strategy::Strategy;
use super::{CountRequest, placements, series, sweep};
use crate::base::control::{Control, Meter, duration};
use crate::base::fault::Result;
use crate::base::words::{counted, grouped};
use crate::grid::Shape;
use crate::search::engines::propagate::Network;
use crate::search::problem::Problem;

/// The work for the first round, and the factor from one round to the next.
const FIRST_ALLOWANCE: f64 = 6e6;
const GROWTH: f64 = 6.0;
/// A round that could not allow this factor more than the last would tell little more.
const WORTH_ANOTHER_ROUND: f64 = 1.5;
/// No method plans for much more than a second in a round.
const MOST_PLANNING: f64 = 1e9;
/// Factors on the cost of a search: what counts as a gain by planning, and what one more
/// plan might gain.
const IMPROVEMENT: f64 = 3.0;
const WITHIN_REACH: f64 = 30.0;
/// A search of this cost, in nanoseconds, would take some thirty years. No better plan can
/// bring it within reach, so none is sought.
const HOPELESS: f64 = 1e18;
/// A search that costs less is over before another method could be planned.
const WORTH_ANOTHER_METHOD: f64 = 1e7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Search,
    Sweep,
    Placements,
    Series,
}

impl Method {
    /// Those that are tried besides the search, which always applies.
    const SPECIAL: [Self; 3] = [Self::Series, Self::Placements, Self::Sweep];

    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Sweep => "sweep",
            Self::Placements => "placements",
            Self::Series => "series",
        }
    }
}

/// A connected problem that is to be counted.
pub struct Subject<'a, const W: usize> {
    pub network: &'a Network<W>,
    pub shape: Shape,
    /// For each of the problem's cells, its place in the grid.
    pub places: &'a [usize],
    /// The problem of the whole grid, with its givens, if that has the same count.
    pub whole: Option<&'a Problem<W>>,
    pub control: &'a Control,
}

#[derive(Clone, Copy)]
pub struct Allowance {
    /// The work that may go into making an offer.
    pub work: f64,
    /// The cost of the cheapest plan of another method.
    pub to_beat: f64,
    /// A test wants this method, and all its short cuts, whatever they cost.
    pub is_forced: bool,
}

pub enum Offer<'a> {
    /// The method does not apply, for this reason.
    Declined(&'static str),
    /// The allowance was too small to tell.
    Undecided,
    /// It would cost more than the plan to beat.
    Slower,
    Plan(Box<dyn CountingPlan + 'a>),
}

impl Offer<'_> {
    fn cost(&self, limit: u128) -> f64 {
        match self {
            Self::Plan(plan) => plan.cost_up_to(limit),
            Self::Declined(_) | Self::Undecided | Self::Slower => f64::INFINITY,
        }
    }

    fn in_words(&self) -> String {
        match self {
            Self::Declined(reason) => format!("does not apply, as {reason}"),
            Self::Undecided => "no estimate in the time that was worth spending".into(),
            Self::Slower => "would take longer, or years".into(),
            Self::Plan(plan) => format!("{}; {}", as_time(plan.cost()), plan.outline()),
        }
    }
}

pub trait CountingPlan {
    /// Roughly nanoseconds, on one thread.
    fn cost(&self) -> f64;

    /// The cost, less what a count with a limit saves by stopping early.
    fn cost_up_to(&self, _limit: u128) -> f64 {
        self.cost()
    }

    /// What it will do, for `--explain`.
    fn outline(&self) -> String;

    /// `None` if this shard's count might not be a multiple of the request's divisor. All
    /// shards agree on that.
    fn run(self: Box<Self>, request: CountRequest, meter: &Meter)
    -> Result<Option<u128>>;
}

/// The cheapest plan. `None` if the problem is seen to have no solution.
pub fn choose<'a, const W: usize>(
    subject: &Subject<'a, W>,
    request: CountRequest,
) -> Result<Option<Box<dyn CountingPlan + 'a>>> {
    let CountRequest { counting, effort, control, .. } = request;
    let limit = counting.limit;
    let mut special = SpecialMethods { subject, effort, limit, offers: Vec::new() };

    let devised = |work| -> Result<Option<Strategy<W>>> {
        let mut search = devise(subject.network, limit, effort, work, control)?;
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
    while effort.tries_other_methods(search.cost_up_to(limit) > WORTH_ANOTHER_METHOD) {
        special.ask(&search, work)?;
        let of_special = special.cheapest(None);
        let of_search = search.cost_up_to(limit);
        let worth_spending = allowance_beside(of_special.min(of_search));
        if is_last_round || WORTH_ANOTHER_ROUND * work >= worth_spending {
            break;
        }
        work = (work * GROWTH).min(worth_spending);
        is_last_round = WORTH_ANOTHER_ROUND * work >= worth_spending;

        // A search is dear to plan. Once more work has stopped helping, it waits for the
        // last round, and then is planned again only if it might still win.
        if is_improving || (is_last_round && of_search < WITHIN_REACH * of_special) {
            let Some(better) = devised(work.min(planning_allowance(of_special)))? else {
                return Ok(None);
            };
            is_improving = IMPROVEMENT * better.cost() < search.cost();
            search = better;
        }
    }

    let mut offers = special.offers;
    offers.insert(0, (Method::Search, Offer::Plan(Box::new(search))));
    offers.sort_by(|(_, a), (_, b)| a.cost(limit).total_cmp(&b.cost(limit)));
    if let Some(forced) = effort.forced_method() {
        offers.sort_by_key(|(method, offer)| {
            (offer.cost(limit).is_infinite(), *method != forced)
        });
    }

    control.explain(|| explanation(subject, &offers));
    let mut plans = offers.into_iter().filter_map(|(_, offer)| match offer {
        Offer::Plan(plan) => Some(plan),
        Offer::Declined(_) | Offer::Undecided | Offer::Slower => None,
    });
    Ok(plans.next())
}

/// The work that a method may spend on an offer, beside a plan of this cost. A better
/// method can gain far more than a better search, and so gets a larger share.
fn allowance_beside(cost: f64) -> f64 {
    const SHARE: f64 = 0.02;
    planning_allowance(cost).max(SHARE * cost).min(MOST_PLANNING)
}

/// The special methods, with their latest offers.
struct SpecialMethods<'a, 's, const W: usize> {
    subject: &'s Subject<'a, W>,
    effort: Effort,
    limit: u128,
    offers: Vec<(Method, Offer<'a>)>,
}

impl<const W: usize> SpecialMethods<'_, '_, W> {
    /// One round. A method's new offer replaces its old one, unless it is undecided.
    fn ask(&mut self, search: &Strategy<W>, work: f64) -> Result<()> {
        let forced = self.effort.forced_method();
        if self.offers.is_empty() {
            let is_wanted = |&method: &Method| forced.is_none_or(|it| it == method);
            let methods = Method::SPECIAL.into_iter().filter(is_wanted);
            self.offers.extend(methods.map(|method| (method, Offer::Undecided)));
        }

        let of_search = search.cost_up_to(self.limit);
        for index in 0..self.offers.len() {
            self.subject.control.check()?;
            let (method, ref former) = self.offers[index];
            if matches!(former, Offer::Declined(_)) {
                continue;
            }

            let allowance = if forced.is_some() {
                Allowance { work, to_beat: f64::INFINITY, is_forced: true }
            } else {
                Allowance {
                    work: work.min(allowance_beside(self.cheapest(None).min(of_search))),
                    to_beat: self.cheapest(Some(method)).min(of_search),
                    is_forced: false,
                }
            };
            let offer = match method {
                Method::Search => continue,
                Method::Sweep => sweep::offer(self.subject, allowance),
                Method::Placements => placements::offer(self.subject, search, allowance),
                Method::Series => series::offer(self.subject, allowance),
            };
            if !matches!(offer, Offer::Undecided) {
                self.offers[index].1 = offer;
            }
        }
        Ok(())
    }

    /// The least cost among the offers, but for one method's.
    fn cheapest(&self, except: Option<Method>) -> f64 {
        let others = self.offers.iter().filter(|&&(method, _)| Some(method) != except);
        others
            .map(|(_, offer)| offer.cost(self.limit))
            .fold(f64::INFINITY, f64::min)
    }
}

/// The chosen offer comes first.
fn explanation<const W: usize>(
    subject: &Subject<W>,
    offers: &[(Method, Offer)],
) -> String {
    let problem = &subject.network.problem;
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
    if offers.len() == 1 {
        text += "\n  That is too short for another method to be worth planning.";
    }
    text
}

fn as_time(cost: f64) -> String {
    match cost / 1e9 {
        ..0.1 => "under 0.1 s".into(),
        seconds @ ..1e8 => format!("about {}", duration(seconds)),
        seconds => duration(seconds),
    }
}

/// An estimate of a number, to two digits.
pub fn roughly(number: f64) -> String {
    let whole = number as u128;
    let unit = 10_u128.pow(whole.checked_ilog10().unwrap_or(0).saturating_sub(1));
    format!("about {}", grouped(whole / unit * unit))
}
