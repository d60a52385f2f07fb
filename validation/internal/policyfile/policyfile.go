// Package policyfile reads the YAML in which a central team sets the policy of a fleet.
// It refuses whatever could leave the policy weaker than its author meant.
package policyfile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/policy"

	"go.yaml.in/yaml/v4"
)

const (
	maxFiles = 10_000
	maxBytes = 16 << 20
	// Lists and aliases can make a small file stand for a huge policy.
	maxPairs, maxText = 500_000, 256 << 20
	maxFaults         = 100
)

type Level int

// A plan fails on a Fault, warns of an EnforceDoubt, and passes over a Doubt.
const (
	// Doubt is about something that is read as written, but may not be what was meant.
	Doubt Level = iota
	// EnforceDoubt is a doubt about enforce, which may enforce less than was meant.
	EnforceDoubt
	Fault
)

// Problem has no Line if it is about a whole file or folder.
type Problem struct {
	policy.Source
	Level Level
	Text  string
}

// Loaded is what was read. Its Policy is empty if there is a Fault.
type Loaded struct {
	Policy   policy.Policy
	Problems []Problem
	IsFolder bool
	// PassedOver are the names in the folder that were not read.
	PassedOver []string
	// Contents has each file as it was read, by the name that its items give as their source.
	Contents map[string][]byte

	// folders are those that were read, with their links resolved.
	folders             map[string]bool
	files, bytes, pairs int
}

// LimitOn names the limit that so much more would break, or returns "". Each item is one pair of a rule and a stack.
func (p Loaded) LimitOn(files, bytes, items int) string {
	switch {
	case p.files+files > maxFiles:
		return "10,000 files"
	case p.bytes+bytes > maxBytes:
		return "16 MiB in all"
	case p.pairs+items > maxPairs:
		return "500,000 pairs of a rule and a stack, with each list and alias multiplied out"
	default:
		return ""
	}
}

func (p Loaded) At(level Level) []Problem {
	return slices.DeleteFunc(slices.Clone(p.Problems), func(problem Problem) bool { return problem.Level != level })
}

func IsInline(value string) bool { return strings.HasPrefix(value, "{") }

func IsJSON(name string) bool { return strings.EqualFold(filepath.Ext(name), ".json") }

// Load takes the path of a file or a folder, or the policy itself. It returns an error if there is nothing at the path.
func Load(value string) (Loaded, error) {
	r := newReader()
	if IsInline(value) {
		r.parse("VALIDATION_POLICY", []byte(value))
	} else if err := r.readPath(value); err != nil {
		return Loaded{}, err
	}
	slices.SortStableFunc(r.Problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	if r.faults == 0 {
		r.Policy = policy.New(r.items)
	}
	return r.Loaded, nil
}

// reader goes on after a fault, so that one run names them all.
type reader struct {
	Loaded
	items []*policy.Item
	file  string
	// Aliases and links would have these reported or read again, and could lead in a circle.
	reported     map[Problem]bool
	anchors      map[anchored]fields
	faults, text int
	stopped      bool
}

func newReader() *reader {
	loaded := Loaded{Contents: map[string][]byte{}, folders: map[string]bool{}}
	return &reader{Loaded: loaded, reported: map[Problem]bool{}, anchors: map[anchored]fields{}}
}

func (r *reader) report(level Level, line int, format string, args ...any) {
	problem := Problem{policy.Source{File: r.file, Line: line}, level, fmt.Sprintf(format, args...)}
	if r.stopped || r.reported[problem] {
		return
	}
	r.Problems = append(r.Problems, problem)
	r.reported[problem] = true
	if level == Fault {
		r.faults++
		r.stopped = r.faults == maxFaults
	}
}

func (r *reader) fault(node *yaml.Node, format string, args ...any) {
	r.report(Fault, node.Line, format, args...)
}

// stop is for a limit, beyond which nothing more is read.
func (r *reader) stop(line int, limit string) {
	r.report(Fault, line, "the policy is too large: the limit is %s.", limit)
	r.stopped = true
}
