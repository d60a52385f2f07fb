package policy

import "terraform-provider-validation/validation/internal/rule"

// The tests are outside the package, so that they can use testkit.

type Answer = answer

const No, Maybe, Yes = no, maybe, yes

func (l List) Applies(role Role, r rule.Rule) Answer {
	return l.ask(targetOf(r), role.Outcome()).applies
}
