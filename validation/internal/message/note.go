package message

import (
	"fmt"
	"strings"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
)

// notes are the paragraphs at the end of a message. They tell what the settings did to the rule, what
// they will do, and what they would have done but for something that the reader may have overlooked.
func (e explanation) notes() []string {
	notes := e.decision()
	if e.Outcome != policy.Failed {
		notes = append(notes, e.outlook()...)
	} else if _, pastAllHelp := e.Case.Setting(policy.Enforce); !pastAllHelp {
		notes = append(notes, e.nearMisses()...)
	}
	notes = append(notes, e.hiddenVariables()...)
	if notes == nil && e.Outcome == policy.Failed {
		return e.wayOut()
	}
	return notes
}

func (e explanation) isEnforced() bool { return e.Outcome == policy.Failed && e.Enforce != nil }

// decision names the setting that decided, the item that enforces, and the waiver or the baseline, each once.
func (e explanation) decision() (notes []string) {
	opening := e.opening()
	if opening != "" {
		notes = append(notes, opening+e.because(e.By))
	}
	if e.isEnforced() && e.By.Item != e.Enforce {
		notes = append(notes, "This rule is enforced because "+e.enforcedBy(e.Enforce))
	}
	switch named := e.Named; {
	case named == nil || opening != "" && named == e.By.Item:
	case named.InForce(e.stack.Now):
		notes = append(notes, "This rule matches "+e.describe(named))
	case e.Outcome == policy.Failed:
		notes = append(notes, "This rule fails because its "+named.Kind.Noun()+" has ended. It matches "+e.describe(named))
	default:
		notes = append(notes, "This warning's waiver has ended. It matches "+e.describe(named))
	}
	return notes
}

// opening is "" unless a setting changed the severity, or kept another from changing it.
func (e explanation) opening() string {
	switch {
	case e.Severity == rule.Warning && e.Outcome == policy.Failed:
		return "This warning is reported as an error because "
	case e.Severity == rule.Error && e.Outcome == policy.Warned:
		return "This error is reported as a warning because "
	case e.Severity == rule.Error && e.By.Setting != "":
		return "This error is not reported as a warning because "
	case e.By.Item != nil && e.Spared:
		return "This warning is not reported as an error because "
	default:
		return ""
	}
}

func (e explanation) outlook() (notes []string) {
	if e.Outcome == policy.Ignored {
		ignoring, _ := e.Case.Setting(policy.IgnoreWarnings)
		notes = append(notes, "This warning is shown because it will soon fail, although it matches "+ignoring.Setting+".")
	}
	enforcedFrom := e.Case.EnforcedFrom(e.stack.Now)
	if e.failsSoon() && e.FailsFrom.Before(enforcedFrom) && (e.Named == nil || !e.Named.End.Equal(e.FailsFrom)) {
		notes = append(notes, "This rule will fail when its last waiver ends. It passes until "+e.deadline(e.FailsFrom)+".")
	}
	if !enforcedFrom.Equal(policy.Never()) {
		item := e.Case.Item(policy.PolicyEnforce)
		start := "This rule will be enforced from " + e.deadline(enforcedFrom) + ". It matches"
		if e.Named != nil && e.Named.End.Equal(enforcedFrom) {
			// The note before has given the date.
			start = "This rule will fail when that " + e.Named.Kind.Noun() + " ends, because it matches"
		}
		notes = append(notes, start+" enforce in VALIDATION_POLICY."+quotation(item.Pattern.Text)+whereabouts(item))
	}
	return notes
}

var wouldHave = map[policy.Outcome]string{
	policy.Failed:  "would have made this an error",
	policy.Warned:  "would have made this a warning",
	policy.Ignored: "would have dropped this warning",
}

// hiddenVariables judges the rule again with each hidden variable in its argument's place.
// A list that has no pattern for the rule was not meant to change it, and is left out.
func (e explanation) hiddenVariables() (notes []string) {
	for _, variable := range e.stack.Hidden {
		unhidden := e.Case.With(variable.Role, variable.Setting)
		by, _ := unhidden.Setting(variable.Role)
		outcome := unhidden.On(e.stack.Now).Outcome
		if _, isList := variable.Setting.(policy.List); outcome != e.Outcome && (!isList || by.Pattern != "") {
			notes = append(notes, fmt.Sprintf("%s %s, but the provider block sets %s, which hides that variable.%s",
				by.Setting, wouldHave[outcome], strings.Join(variable.Arguments, " and "), quotation(by.Pattern)))
		}
	}
	return notes
}
