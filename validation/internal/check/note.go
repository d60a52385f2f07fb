package check

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// explanation is all that is known of a true rule once it is decided.
type explanation struct {
	*Policy
	Verdict
	target *target
	record record
	ruled  ruling
	// failsOn is when a rule that passes will first fail, or never.
	failsOn time.Time
}

// paragraphs are the notes at the end of a message. They tell what policy did to the rule, what
// it will do, and what it would have done but for something that the reader may have overlooked.
func (e explanation) paragraphs() []string {
	notes := e.decision()
	if e.Outcome != Failed {
		notes = append(notes, e.outlook()...)
	} else if e.record.settings[Enforce].applies != yes {
		notes = append(notes, e.nearMisses()...)
	}
	return append(notes, e.hiddenVariables()...)
}

// decision names the setting that decided, the item that enforces, and the waiver or the baseline, each once.
func (e explanation) decision() (notes []string) {
	opening := e.opening()
	if opening != "" {
		notes = append(notes, opening+e.because(e.By))
	}
	if e.record.isEnforced(e.Now) && e.By.Item != e.record.enforce.sure {
		notes = append(notes, "This rule is enforced because "+e.because(e.record.enforce.sure.cause()))
	}
	switch named := e.Named; {
	case named == nil || opening != "" && named == e.By.Item:
	case named.InForce(e.Now):
		notes = append(notes, "This rule matches "+e.describe(named))
	case e.Outcome == Failed:
		notes = append(notes, "This rule fails because its "+named.Kind.Noun()+" has ended. It matches "+e.describe(named))
	default:
		notes = append(notes, "This warning's waiver has ended. It matches "+e.describe(named))
	}
	return notes
}

// opening is "" unless a setting changed the severity, or kept another from changing it.
func (e explanation) opening() string {
	fails := func(s step) bool { return s.applies == yes && s.outcome == Failed }
	switch {
	case e.Severity == Warning && e.Outcome == Failed:
		return "This warning is reported as an error because "
	case e.Severity == Error && e.Outcome == Warned:
		return "This error is reported as a warning because "
	case e.Severity == Error && e.By.Setting != "":
		return "This error is not reported as a warning because "
	case e.By.Item != nil && (e.record.enforce.sure.InForce(e.Now) || slices.ContainsFunc(e.ruled.steps, fails)):
		return "This warning is not reported as an error because "
	default:
		return ""
	}
}

// outlook tells when a rule that passes will stop passing.
func (e explanation) outlook() (notes []string) {
	if e.Outcome == Ignored && e.failsSoon {
		notes = append(notes, "This warning is shown because it will soon fail, although it matches "+
			e.record.settings[IgnoreWarnings].by.Setting+".")
	}
	enforced := e.record.firstTime(e.Now, e.record.isEnforced)
	if e.failsSoon && e.failsOn.Before(enforced) && (e.Named == nil || !e.Named.end.Equal(e.failsOn)) {
		notes = append(notes, "This rule will fail when its last waiver ends. It passes until "+e.deadline(e.failsOn)+".")
	}
	if item := e.record.enforce.sure; !enforced.Equal(never) {
		notes = append(notes, "This rule will be enforced from "+e.deadline(enforced)+". It matches enforce in VALIDATION_POLICY."+
			item.cause().quotation()+item.whereabouts())
	}
	return notes
}

var wouldHave = map[Outcome]string{
	Failed:  "would have made this an error",
	Warned:  "would have made this a warning",
	Ignored: "would have dropped this warning",
}

// hiddenVariables decides the rule again with each hidden variable in its argument's place.
// A list that has no pattern for the rule was not meant to change it, and is left out.
func (e explanation) hiddenVariables() (notes []string) {
	for _, variable := range e.Hidden {
		other := e.record
		other.settings[variable.Role] = variable.Role.ask(variable.Setting, e.target)
		by, outcome := other.settings[variable.Role].by, other.ruleOn(e.Now).outcome
		if _, isList := variable.Setting.(List); outcome != e.Outcome && (!isList || by.Pattern != "") {
			notes = append(notes, fmt.Sprintf("%s %s, but the provider block sets %s, which hides that variable.%s",
				by.Setting, wouldHave[outcome], strings.Join(variable.Arguments, " and "), by.quotation()))
		}
	}
	return notes
}
