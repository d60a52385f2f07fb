package command

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/policyfile"
)

type baselineItem struct {
	Rule    string `json:"rule"`
	Stack   string `json:"stack"`
	Reason  string `json:"reason"`
	Expires string `json:"expires"`
}

func (j *job) writeBaseline(items []baselineItem) error {
	for i := range items {
		items[i].Reason, items[i].Expires = j.reason, strings.TrimSuffix(j.expires.Format(time.RFC3339Nano), "T00:00:00Z")
	}
	text := asYAML(items)
	if policyfile.IsInline(j.policyPath) || strings.EqualFold(filepath.Ext(cmp.Or(j.output, j.policyPath)), ".json") {
		// It is one line, since a variable of HCP Terraform can hold no more.
		text = `{"baseline":` + toJSON(append([]baselineItem{}, items...)) + "}\n"
	}
	switch {
	case len(text) > j.policy.Room:
		return fmt.Errorf("%d items would take the policy over its limit of 16 MiB. Enforce the rule in fewer stacks at a time", len(items))
	case j.output != "":
		return create(j.output, text)
	default:
		_, err := io.WriteString(j.stdout, text)
		return err
	}
}

// asYAML gives each item one line, which is one line to delete once its rule is fixed. A text in JSON is one in YAML too.
func asYAML(items []baselineItem) string {
	if items == nil {
		return "baseline: []\n"
	}
	var text strings.Builder
	say(&text, "baseline:")
	for _, item := range items {
		say(&text, "  - {rule: %s, stack: %s, reason: %s, expires: %s}",
			toJSON(item.Rule), toJSON(item.Stack), toJSON(item.Reason), toJSON(item.Expires))
	}
	return text.String()
}

// create shows a plan the whole file or none. The draft's name starts with a dot, so it
// is no part of the policy, and a link, unlike a rename, replaces nothing.
func create(path, text string) error {
	draft := filepath.Join(filepath.Dir(path), "."+rand.Text())
	defer os.Remove(draft) //nolint:errcheck // It may never have been made.
	err := os.WriteFile(draft, []byte(text), 0o666)
	if err == nil {
		err = os.Link(draft, path)
	}
	switch {
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s exists already, and baseline never overwrites a file. Give --output a new name", path)
	case err != nil:
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	default:
		return nil
	}
}
