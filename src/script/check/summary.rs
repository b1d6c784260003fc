//! What a hook and everything that it calls add up to.

use std::collections::HashSet;

use super::checker::{Checker, Fault, Foreign};
use crate::ruleset::{Diagnostic, Severity, Span};
use crate::script::hooks::forbidden;
use crate::script::host::Effects;
use crate::script::ir::InstanceId;
use crate::state::Form;

#[derive(Debug, Default)]
pub struct Summary {
    pub faults: Vec<Diagnostic>,
    /// Why the hook must be interpreted.
    pub foreign: Option<Diagnostic>,
    /// The moves that it may offer.
    pub forms: Vec<Form>,
    pub effects: Effects,
    pub has_decimal: bool,
}

impl Checker<'_> {
    /// The faults in one instance, without those of the functions that it calls.
    pub fn faults_in(&self, id: InstanceId) -> impl Iterator<Item = Diagnostic> {
        self.findings[id].faults.iter().map(|fault| self.diagnose(fault, fault.span))
    }

    fn diagnose(&self, fault: &Fault, span: Span) -> Diagnostic {
        self.model.rules.sources.error(span, &fault.message).maybe_help(fault.help.clone())
    }

    /// Gathers the findings of all that `root` reaches. An effect that is not allowed is a fault.
    pub fn summarise(&self, root: InstanceId, hook: &str, allowed: Effects) -> Summary {
        let sources = &self.model.rules.sources;
        let mut summary = Summary::default();
        let mut has_cause = false;
        let mut seen = HashSet::from([root]);
        let mut pending: Vec<(InstanceId, Option<Span>)> = vec![(root, None)];
        while let Some((id, caller)) = pending.pop() {
            let findings = &self.findings[id];
            let place = |span| caller.filter(|_| self.instances[id].in_prelude).unwrap_or(span);
            summary.faults.extend(findings.faults.iter().map(|fault| self.diagnose(fault, place(fault.span))));
            for &(effect, span) in findings.effects.iter().filter(|it| !allowed.allow(it.0)) {
                let call = caller.filter(|&it| it != place(span)).and_then(|it| sources.error(it, "").location.clone());
                let help = call.map(|it| format!("this function is called from {}:{}", it.file, it.line));
                summary.faults.push(sources.error(place(span), forbidden(hook, effect)).maybe_help(help));
            }
            if let Some(Foreign { span, what, is_consequence, help }) = findings.foreign.as_ref().filter(|_| !has_cause)
                && (summary.foreign.is_none() || !is_consequence)
            {
                has_cause = !is_consequence;
                let message = format!("`{hook}` is interpreted, because {what} cannot be compiled");
                summary.foreign = Some(
                    sources.error(place(*span), message).severity(Severity::Note).maybe_help(help.map(str::to_owned)),
                );
            }
            summary.effects = findings.effects.iter().fold(summary.effects, |all, &(effect, _)| all.and(effect));
            summary.has_decimal |= findings.has_decimal;
            summary.forms.extend(&findings.forms);
            let callees = findings.callees.iter().rev().filter(|it| seen.insert(it.0));
            pending.extend(callees.map(|&(callee, span)| (callee, Some(place(span)))));
        }
        summary
    }
}
