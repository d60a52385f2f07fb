package check

import "time"

// record is what each setting says of one rule. The rule is matched once, into this, and then
// decided and explained from it. It holds no time, so it also tells what another day would bring.
type record struct {
	severity Severity
	when     Moment
	settings [roles]step
	// These are the waiver blocks, and the lists of the policy file.
	block, waiver, baseline, enforce matched
	onlyBlockWaives                  bool
	// otherwise is the outcome if no setting applies.
	otherwise Outcome
}

// matched holds the items of one kind that count for the longest time: one of those
// that are sure to match the rule, and one of those that may.
type matched struct{ sure, possible *Item }

func (p *Policy) match(t *target, when Moment) record {
	r := p.File.match(p.Stack, t)
	r.when, r.onlyBlockWaives = when, p.OnlyBlockWaives()
	for role, setting := range p.Settings {
		r.settings[role] = Role(role).ask(setting, t)
	}
	for _, w := range p.Waivers {
		if !w.hasUnknown {
			r.block.add(w, w.matches(t))
		}
	}
	return r
}

// match records only what the policy file says. An exclusion acts on the enforce of its own file.
func (f File) match(stack string, t *target) record {
	r := record{severity: t.severity, otherwise: Outcome(t.severity)}
	items, excludedIn := f.matching(stack, t), map[string]answer{}
	for _, item := range items {
		if item.Pattern.Excludes {
			excludedIn[item.Source.File] = max(excludedIn[item.Source.File], item.matches(t))
		}
	}
	for _, item := range items {
		if item.Kind != FileEnforce {
			r.of(item.Kind).add(item, item.matches(t))
		} else if !item.Pattern.Excludes {
			r.enforce.add(item, min(item.matches(t), excludedIn[item.Source.File].not()))
		}
	}
	return r
}

// of takes any kind but FileEnforce.
func (r *record) of(kind Kind) *matched {
	switch kind {
	case BlockWaiver:
		return &r.block
	case FileWaiver:
		return &r.waiver
	default:
		return &r.baseline
	}
}

// renewing is the record as it would be if a waiver or a baseline had no end.
func (r record) renewing(item Item) record {
	item.end = never
	r.of(item.Kind).sure = &item
	return r
}

func (m *matched) add(item *Item, matches answer) {
	if matches == yes && item.outlasts(m.sure) {
		m.sure = item
	} else if matches == maybe && item.outlasts(m.possible) {
		m.possible = item
	}
}

func (m matched) at(now time.Time) step {
	switch {
	case m.sure.InForce(now):
		return step{applies: yes, outcome: m.sure.Kind.outcome(), by: m.sure.cause()}
	case m.possible.InForce(now):
		return step{applies: maybe, outcome: m.possible.Kind.outcome(), by: m.possible.cause()}
	default:
		return step{}
	}
}

// firstTime returns the first instant after now at which an item starts or ends and the test holds, or never.
func (r record) firstTime(now time.Time, holds func(time.Time) bool) time.Time {
	first := never
	for _, m := range []matched{r.block, r.waiver, r.baseline, r.enforce} {
		for _, item := range []*Item{m.sure, m.possible} {
			if item == nil {
				continue
			}
			for _, instant := range []time.Time{item.from, item.end} {
				if instant.After(now) && instant.Before(first) && holds(instant) {
					first = instant
				}
			}
		}
	}
	return first
}
