//! The object of `--json`. Its fields are released, so they are only ever added to.

use std::io::{self, Write};

use super::Answer;

impl Answer<'_> {
    /// Writes one line. It is put together by hand, since a judge's file may hold a million plans.
    pub(crate) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { problem, plan, lower_bound, .. } = *self;
        let (count, optimal) = (plan.len(), self.is_optimal());
        write!(
            out,
            r#"{{"version":1,"pickups":{count},"lower_bound":{lower_bound},"optimal":{optimal},"plan":["#
        )?;
        for (step, pickup) in plan.pickups().enumerate() {
            out.write_all(if step == 0 { br#"{"color":"# } else { br#",{"color":"# })?;
            serde_json::to_writer(&mut *out, problem.color_name(pickup.color()))?;
            if let Some(slot) = pickup.slot() {
                write!(out, r#","slot":{slot}"#)?;
            }
            out.write_all(br#","tasks":"#)?;
            let tasks = pickup.tasks().iter().map(|&task| problem.task_name(task));
            serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut *out), tasks)?;
            out.write_all(b"}")?;
        }
        out.write_all(b"]")?;
        if let Some(before) = self.before {
            write!(out, r#","before":{}"#, before.pickups)?;
        }
        if let Some((cost, bound)) = self.cost {
            write!(out, r#","cost":{cost},"cost_bound":{bound}"#)?;
        }
        if let Some(cost) = self.before.and_then(|before| before.cost) {
            write!(out, r#","cost_before":{cost}"#)?;
        }
        self.fields.iter().try_for_each(|(key, value)| write!(out, r#","{key}":{value}"#))?;
        out.write_all(b"}\n")
    }
}
