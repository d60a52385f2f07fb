package e2e

import (
	"strings"
	"testing"
)

// matrix is the CLIs on which a scenario runs.
type matrix []cli

// A scenario runs on every CLI if a CLI could change its result. One about wording,
// policy or the report runs only at the ends, on the oldest and the newest.
var every, ends matrix

// scenario runs once on each CLI, in an empty workspace.
func (m matrix) scenario(t *testing.T, run func(w *workspace)) {
	t.Parallel()
	for _, c := range m {
		t.Run(c.String(), func(t *testing.T) {
			t.Parallel()
			run(newWorkspace(t, c))
		})
	}
}

// eachForm runs a scenario once for each named way of filling in config.
func (m matrix) eachForm(t *testing.T, config string, run func(w *workspace, form string), forms map[string]*strings.Replacer) {
	t.Parallel()
	for form, placeholders := range forms {
		t.Run(form, func(t *testing.T) {
			m.scenario(t, func(w *workspace) {
				w.init(placeholders.Replace(config))
				run(w, form)
			})
		})
	}
}

// bothModes runs a scenario for resources and for data sources. In config, MODE
// stands for the block type and REF. for what a reference to it starts with.
func (m matrix) bothModes(t *testing.T, config string, run func(w *workspace, mode string)) {
	m.eachForm(t, config, run, modes("resource", "data"))
}

// allModes is bothModes and, on the CLIs that have it, the ephemeral form.
func (m matrix) allModes(t *testing.T, config string, run func(w *workspace, mode string)) {
	m.eachForm(t, config, run, modes("resource", "data", "ephemeral"))
}

func modes(names ...string) map[string]*strings.Replacer {
	forms := map[string]*strings.Replacer{}
	for _, mode := range names {
		forms[mode] = strings.NewReplacer("MODE", mode, "REF.", reference(mode))
	}
	return forms
}

// bothSeverities runs a scenario for errors and for warnings. In config, LEVEL
// stands for "error" or "warning".
func (m matrix) bothSeverities(t *testing.T, config string, run func(w *workspace, level string)) {
	m.eachForm(t, config, run, map[string]*strings.Replacer{
		"error":   strings.NewReplacer("LEVEL", "error"),
		"warning": strings.NewReplacer("LEVEL", "warning"),
	})
}
