package check

import "time"

// record is what each setting says of one rule. The rule is matched once, into this, and then
// decided and explained from it. It holds no time, so it also tells what another day would bring.
type record struct {
	severity Severity
	when     Moment
	settings [roles]step
	// These are the waiver blocks, and the lists of the policy file.
	block, waiver, enforce matched
	onlyBlockWaives        bool
}

// matched holds the items of one kind that count for the longest time: one of those
// that are sure to match the rule, and one of those that may.
type matched struct{ sure, possible *Item }

func (p *Policy) record(t *target, when Moment) record {
	r := record{severity: t.severity, when: when, onlyBlockWaives: p.OnlyBlockWaives()}
	for role, setting := range p.Settings {
		r.settings[role] = Role(role).ask(setting, t)
	}
	for _, w := range p.Waivers {
		if !w.hasUnknown {
			r.block.add(w, w.matches(t))
		}
	}
	excluded := no
	for _, item := range p.File.Items {
		if item.Pattern.Excludes {
			excluded = max(excluded, item.matches(t))
		}
	}
	for _, item := range p.File.Items {
		switch {
		case item.Pattern.Excludes || !item.isFor(p.Stack):
		case item.Kind == FileEnforce:
			r.enforce.add(item, min(item.matches(t), yes-excluded))
		default:
			r.waiver.add(item, item.matches(t))
		}
	}
	return r
}

func (m *matched) add(item *Item, matches answer) {
	kept := &m.sure
	if matches == maybe {
		kept = &m.possible
	}
	if matches != no && (*kept == nil || item.end.After((*kept).end)) {
		*kept = item
	}
}

func (m matched) at(now time.Time) step {
	switch {
	case m.sure.inForce(now):
		return step{applies: yes, outcome: m.sure.Kind.outcome(), by: m.sure.cause()}
	case m.possible.inForce(now):
		return step{applies: maybe, outcome: m.possible.Kind.outcome()}
	default:
		return step{}
	}
}
