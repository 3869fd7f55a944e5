//! What is said of one hoop of an order.

use brushplan_core::{Finding, Reporter, first_few, printable};
use brushplan_sort::{Hoop, Hoops, Sheet};
use serde_json::json;

use super::Answer;
use super::sorted::note_on_travel;

impl<'a> Answer<'a> {
    /// `hoop` is one of `order`, and was written as `file`.
    pub(crate) fn of_hoop(order: &Hoops, hoop: &'a Hoop, file: &str) -> Self {
        let mut answer = Self::of_sorted(hoop.sorted());
        let travel = note_on_travel(hoop.sorted());
        answer.findings.retain(|finding| *finding != travel);
        let designs = hoop.sorted().sheet().into_iter().flat_map(|sheet| &sheet.designs);
        let designs = designs.map(|(name, copies)| json!({ "name": name, "copies": copies }));
        let whole = json!({
            "hoops": order.hoops(),
            "hoop_bound": order.hoop_bound(),
            "hoops_before": order.before().map(|before| before.0),
            "threads": order.threads(),
            "thread_bound": order.thread_bound(),
            "threads_before": order.before().map(|before| before.1),
            "optimal": order.is_optimal(),
        });
        answer.fields.extend([
            ("file", json!(file).to_string()),
            ("times", hoop.times().to_string()),
            ("designs", serde_json::Value::from_iter(designs).to_string()),
            ("order", whole.to_string()),
        ]);
        answer
    }

    /// The verdict after `label`, what the hoop holds, and the remarks that are `wanted`.
    pub(crate) fn report_of_hoop(
        &self,
        label: &str,
        reporter: Reporter,
        wanted: impl FnMut(&Finding) -> bool,
    ) -> String {
        let remarks = self.remarks().filter(wanted).map(|finding| reporter.line(&finding));
        let lines = self.sheet.map(|sheet| contents(sheet, 12)).into_iter().chain(remarks);
        lines.fold(format!("{label}{}", self.verdict()), |text, line| text + "\n  " + &line)
    }
}

/// "4 × rose.pes, bee.dst", with no more than the `most` names.
pub(crate) fn contents(sheet: &Sheet, most: usize) -> String {
    first_few(&sheet.designs, most, |(name, copies)| match copies {
        1 => printable(name),
        _ => format!("{copies} × {}", printable(name)),
    })
}
