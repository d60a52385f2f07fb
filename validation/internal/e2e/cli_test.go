package e2e

import "github.com/hashicorp/go-version"

type cli struct {
	path    string
	tofu    bool
	version *version.Version
}

func (c cli) String() string {
	if c.tofu {
		return "tofu-" + c.version.String()
	}
	return "terraform-" + c.version.String()
}

// since compares OpenTofu by its number too, which starts at 1.6.
func (c cli) since(release string) bool {
	return c.version.Core().GreaterThanOrEqual(version.Must(version.NewVersion(release)))
}

// What differs between the CLIs, for the scenarios to ask. Terraform 0.14 is not
// catered for: it loses most warnings, so their scenarios fail there.

func (c cli) takesSource() bool              { return c.since("0.13") }
func (c cli) takesModuleDependsOn() bool     { return c.since("0.13") }
func (c cli) readsPlannedValues() bool       { return c.since("0.13") }
func (c cli) refreshesInsideThePlan() bool   { return c.since("0.14") }
func (c cli) hasLockFiles() bool             { return c.since("0.14") }
func (c cli) hasSensitiveVariables() bool    { return c.since("0.14") }
func (c cli) showsPlanWarnings() bool        { return c.since("0.15") }
func (c cli) namesInstances() bool           { return c.since("0.15") }
func (c cli) plansBeforeDestroy() bool       { return c.since("0.15") }
func (c cli) showsDestroyWarnings() bool     { return c.since("0.15") && !c.since("1.1") }
func (c cli) hidesListOfUnknownLength() bool { return c.since("0.15.2") }
func (c cli) hasJSONOutput() bool            { return c.since("0.15.3") }
func (c cli) hasRefreshOnly() bool           { return c.since("0.15.4") }
func (c cli) hasMovedBlocks() bool           { return c.since("1.1") }
func (c cli) hasTerraformData() bool         { return c.since("1.4") }
func (c cli) hasCheckBlocks() bool           { return c.since("1.5") }
func (c cli) hasPlanTimestamp() bool         { return c.since("1.5") }
func (c cli) hasTests() bool                 { return c.since("1.6") }
func (c cli) hasIsSensitive() bool           { return c.since("1.8") || c.tofu && c.since("1.7") }
func (c cli) hasMocks() bool                 { return c.since("1.8") || !c.tofu && c.since("1.7") }
func (c cli) hasEphemerals() bool            { return c.since("1.11") || !c.tofu && c.since("1.10") }

// missesUnstoredMarks is whether the CLI looks in the state for the sensitive mark of
// a block that is not stored, and plans an update each time that it does not find it.
func (c cli) missesUnstoredMarks() bool { return c.hasSensitiveVariables() && !c.since("1.5") }

// skipsEphemeralsAtApply is whether the CLI opens an ephemeral resource at apply only for something that refers to it.
func (c cli) skipsEphemeralsAtApply() bool { return c.tofu && c.since("1.12") }

// needs skips a scenario about a feature on the CLIs that lack it.
func (w *workspace) needs(has bool, feature string) {
	w.t.Helper()
	if !has {
		w.t.Skipf("%s has no %s", w.cli, feature)
	}
}
