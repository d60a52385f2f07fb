package module

import (
	"cmp"
	"slices"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/rule"
)

type validator struct {
	*block
	isInCheck bool
}

type ruleBlock struct {
	*block
	severity rule.Severity
	// dynamic is the block whose content this is, or nil.
	dynamic *block
}

func (b *block) isValidator() bool {
	_, isOurs := rule.Types[b.label(0)]
	return isOurs && (b.kind == "resource" || b.kind == "data" || b.kind == "ephemeral")
}

func (f *folder) validators() (validators []validator) {
	for _, b := range f.blocks {
		candidates := []*block{b}
		if b.kind == "check" {
			candidates = b.blocks
		}
		for _, candidate := range candidates {
			if candidate.isValidator() {
				validators = append(validators, validator{candidate, b.kind == "check"})
			}
		}
	}
	return validators
}

func (v validator) rules() (rules []ruleBlock) {
	vt := rule.Types[v.label(0)]
	if !vt.IsList {
		return []ruleBlock{{block: v.block, severity: vt.Severities[0]}}
	}
	for _, b := range v.blocks {
		severity := rule.Severity(b.makes())
		if !slices.Contains(vt.Severities, severity) {
			continue
		}
		if b.kind != "dynamic" {
			rules = append(rules, ruleBlock{block: b, severity: severity})
		}
		for _, content := range ofKind(b.blocks, "content") {
			rules = append(rules, ruleBlock{block: content, severity: severity, dynamic: b})
		}
	}
	return rules
}

func (f *folder) list(r ruleBlock) *listedRule {
	code, summary := f.template(r.block, "code"), f.template(r.block, "summary")
	return &listedRule{
		RuleRow: findings.RuleRow{Code: code.String(), Severity: r.severity, Summary: summary.String(), Pieces: summary},
		code:    code.withGaps(), place: cmp.Or(r.dynamic, r.block).place, isAlwaysTrue: f.isTrue(r.block, "condition"),
	}
}
