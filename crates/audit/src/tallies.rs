//! Running counts of the records, so that an overview need not read them.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::ControlFlow,
};

use gatewright_core::gate::Record;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

use crate::{
    AuditError, Store,
    database::{
        self,
        Cell::{Int, Text},
        Database,
    },
    records::parse,
    stamp,
};

/// The lengths of period that are counted, in minutes, each with how much of a time names it.
const PERIODS: [(i64, usize); 2] = [(1, "2027-01-02T13:05".len()), (60, "2027-01-02T13".len())];
const MINUTES_ARE_KEPT: SignedDuration = SignedDuration::from_hours(2);
/// Times are counted in classes, of which this many make a doubling.
const CLASSES: f32 = 2.0;

const ACTION: &str = "action";
const RULE: &str = "rule";
const TOTAL: &str = "total";
const SCANNING: &str = "scanning";

/// By the period's length and start, the kind and the name. In this order replicas lock rows, and never deadlock.
#[derive(Default)]
pub(crate) struct Tallies(BTreeMap<(i64, String, &'static str, String), i64>);

impl Tallies {
    pub fn add(&mut self, record: &Record) {
        let class = |ms: f32| ((ms.max(0.001).log2() * CLASSES).round() as i32).to_string();
        let rules: BTreeSet<String> =
            record.findings().map(|finding| format!("{}/{}", finding.scanner, finding.rule)).collect();
        let counted = [
            (ACTION, record.final_action.name().into()),
            (TOTAL, class(record.latency_ms)),
            (SCANNING, class(record.scanners().map(|result| result.latency_ms).sum())),
        ];
        for (kind, name) in counted.into_iter().chain(rules.into_iter().map(|rule| (RULE, rule))) {
            for (minutes, length) in PERIODS {
                *self
                    .0
                    .entry((
                        minutes,
                        record.time.get(..length).unwrap_or_default().into(),
                        kind,
                        name.clone(),
                    ))
                    .or_default() += 1;
            }
        }
    }

    pub fn store(self, database: &mut dyn Database) -> database::Result<()> {
        let rows = self.0.iter().map(|((minutes, start, kind, name), count)| {
            [Int(*minutes), Text(start), Text(kind), Text(name), Int(*count)]
        });
        let sql = "INSERT INTO tallies VALUES ($1, $2, $3, $4, $5) ON CONFLICT (minutes, start, kind, name) DO UPDATE SET count = tallies.count + $5";
        database
            .execute_each(sql, &rows.collect::<Vec<_>>().iter().map(|row| &row[..]).collect::<Vec<_>>())
            .map(drop)
    }
}

/// Counts the records of a log that had no tallies. A damaged one must not keep the others from being read.
pub(crate) fn count_stored(database: &mut dyn Database) -> database::Result<()> {
    let mut tallies = Tallies::default();
    database.each("SELECT record FROM records", &[], &mut |row| {
        row[0].text().and_then(parse).iter().for_each(|record| tallies.add(record));
        Ok(ControlFlow::Continue(()))
    })?;
    tallies.store(database)
}

pub(crate) fn prune(database: &mut (dyn Database + 'static), before: &str) -> database::Result<()> {
    let recent = stamp(Timestamp::now() - MINUTES_ARE_KEPT);
    for ((minutes, length), before) in PERIODS.into_iter().zip([before.max(&recent), before]) {
        database.execute(
            "DELETE FROM tallies WHERE minutes = $1 AND start < $2",
            &[Int(minutes), Text(before.get(..length).unwrap_or_default())],
        )?;
    }
    Ok(())
}

/// What happened in a stretch of time that ends now.
#[derive(Serialize)]
pub struct Overview {
    /// The stretch in equal steps, oldest first.
    pub steps: Vec<Step>,
    /// All of it as one step.
    pub total: Step,
    /// Each `scanner/rule` with the number of requests that it found something in, most first.
    pub rules: Vec<(String, i64)>,
}

/// The requests of some minutes or hours.
#[derive(Default, Serialize)]
pub struct Step {
    /// When it starts.
    pub start: Timestamp,
    /// How many ended in each action.
    pub actions: BTreeMap<String, i64>,
    /// Their whole time, the model's included.
    pub total_ms: Latency,
    /// The time that their scanners took.
    pub scanning_ms: Latency,
}

/// Times by their class. As JSON, their median and 95th percentile, to within a fifth.
#[derive(Clone, Default, Serialize)]
#[serde(into = "Option<[f32; 2]>")]
pub struct Latency(BTreeMap<i32, i64>);

impl From<Latency> for Option<[f32; 2]> {
    fn from(Latency(classes): Latency) -> Self {
        let percentile = |percent: i64| {
            let mut left = classes.values().sum::<i64>() * percent;
            let (class, _) = classes.iter().find(|(_, count)| {
                left -= **count * 100;
                left <= 0
            })?;
            Some((*class as f32 / CLASSES).exp2())
        };
        Some([percentile(50)?, percentile(95)?])
    }
}

impl Step {
    fn add(&mut self, kind: &str, name: &str, count: i64) -> database::Result<()> {
        *match kind {
            TOTAL => self.total_ms.0.entry(name.parse()?).or_default(),
            SCANNING => self.scanning_ms.0.entry(name.parse()?).or_default(),
            _ => self.actions.entry(name.into()).or_default(),
        } += count;
        Ok(())
    }
}

impl Store {
    /// The last `count` steps of `minutes` each. That is 1, or a multiple of 60.
    pub fn overview(&mut self, minutes: i64, count: i64) -> Result<Overview, AuditError> {
        let (period, length) = PERIODS[usize::from(minutes > 1)];
        self.run(|database| {
            let first = Timestamp::now().as_second() / 60 / minutes - (count - 1);
            let step = |at: i64| {
                Timestamp::from_second((first + at) * minutes * 60)
                    .map(|start| Step { start, ..Step::default() })
            };
            let (mut steps, mut total) = ((0..count).map(step).collect::<Result<Vec<_>, _>>()?, step(0)?);
            let starts: Vec<String> = steps.iter().map(|step| stamp(step.start)[..length].into()).collect();
            let mut rules = BTreeMap::<String, i64>::new();
            let sql = "SELECT start, kind, name, count FROM tallies WHERE minutes = $1 AND start >= $2";
            database.each(sql, &[Int(period), Text(&starts[0])], &mut |row| {
                let (start, kind, name, count) =
                    (row[0].text()?, row[1].text()?, row[2].text()?, row[3].int()?);
                if kind == RULE {
                    *rules.entry(name.into()).or_default() += count;
                } else {
                    steps[starts.partition_point(|step| step.as_str() <= start) - 1]
                        .add(kind, name, count)?;
                    total.add(kind, name, count)?;
                }
                Ok(ControlFlow::Continue(()))
            })?;
            let mut rules = Vec::from_iter(rules);
            rules.sort_by_key(|(_, count)| -count);
            Ok(Overview { steps, total, rules })
        })
    }
}
