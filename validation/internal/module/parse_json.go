package module

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

// In JSON only a schema tells a block from an argument. A block that is not named here is read as an argument.
var (
	oneLabel, twoLabels = []string{"name"}, []string{"type", "name"}

	blocksOfFile = []hcl.BlockHeaderSchema{
		{Type: "resource", LabelNames: twoLabels}, {Type: "data", LabelNames: twoLabels}, {Type: "ephemeral", LabelNames: twoLabels},
		{Type: "action", LabelNames: twoLabels}, {Type: "check", LabelNames: oneLabel}, {Type: "module", LabelNames: oneLabel},
		{Type: "variable", LabelNames: oneLabel}, {Type: "output", LabelNames: oneLabel}, {Type: "provider", LabelNames: oneLabel},
		{Type: "locals"},
	}
	blocksOfCheck     = []hcl.BlockHeaderSchema{{Type: "data", LabelNames: twoLabels}}
	blocksOfValidator = []hcl.BlockHeaderSchema{{Type: "error"}, {Type: "warning"}, {Type: "dynamic", LabelNames: oneLabel}, {Type: "lifecycle"}}
	blocksOfDynamic   = []hcl.BlockHeaderSchema{{Type: "content"}}
)

func blocksWithin(b *block) []hcl.BlockHeaderSchema {
	switch {
	case b.kind == "check":
		return blocksOfCheck
	case b.kind == "dynamic":
		return blocksOfDynamic
	case b.isValidator():
		return blocksOfValidator
	default:
		return nil
	}
}

// isTemplate is false for the arguments whose JSON strings the CLIs take as they are.
func isTemplate(b *block, name string) bool {
	return b.kind != "variable" && b.kind != "output" || name != "description" && name != "default"
}

// jsonParser collects the problems of one file.
type jsonParser struct {
	source string
	diags  hcl.Diagnostics
}

func parseJSON(name string, content []byte) ([]*block, hcl.Diagnostics) {
	file, diags := json.Parse(content, name)
	if diags.HasErrors() {
		return nil, diags
	}
	p := &jsonParser{source: string(content)}
	blocks, _ := p.blocks(file.Body, blocksOfFile)
	return blocks, p.diags
}

// blocks also returns what is left of the body.
func (p *jsonParser) blocks(body hcl.Body, schema []hcl.BlockHeaderSchema) (blocks []*block, rest hcl.Body) {
	content, rest, diags := body.PartialContent(&hcl.BodySchema{Blocks: schema})
	p.diags = append(p.diags, diags...)
	for _, found := range content.Blocks {
		blocks = append(blocks, p.block(found))
	}
	return blocks, rest
}

func (p *jsonParser) block(found *hcl.Block) *block {
	b := &block{kind: found.Type, labels: found.Labels, place: placeOf(found.DefRange), arguments: map[string]argument{}}
	var rest hcl.Body
	b.blocks, rest = p.blocks(found.Body, blocksWithin(b))
	// Its only complaint that is new here is about a repeated name, which is how JSON may repeat a block.
	attributes, _ := rest.JustAttributes()
	inOrder := slices.SortedFunc(maps.Values(attributes), func(a, b *hcl.Attribute) int { return a.Range.Start.Byte - b.Range.Start.Byte })
	for _, attribute := range inOrder {
		if isTemplate(b, attribute.Name) {
			b.arguments[attribute.Name] = p.argument(attribute.Expr)
		}
	}
	if len(inOrder) > 0 && len(b.labels) == 0 {
		// The blocks of an array all have the array's range.
		b.place = placeOf(inOrder[0].NameRange)
	}
	return b
}

func (p *jsonParser) argument(value hcl.Expression) argument {
	r := value.Range()
	a := argument{place: placeOf(r), source: p.source[r.Start.Byte:r.End.Byte]}
	switch a.source[0] {
	case '[':
		a.expr = p.array(value)
	case '{':
		a.expr = p.object(value)
	case '"':
		var diags hcl.Diagnostics
		a.source, a.isBare = literal(value).AsString(), true
		a.expr, diags = hclsyntax.ParseTemplate([]byte(a.source), r.Filename, hcl.Pos{Line: r.Start.Line, Column: 1})
		p.diags = append(p.diags, diags...)
	default:
		a.expr = &hclsyntax.LiteralValueExpr{Val: literal(value)}
	}
	return a
}

// literal returns a JSON string, number, boolean or null as it stands, which cannot fail.
func literal(value hcl.Expression) cty.Value {
	v, _ := value.Value(nil)
	return v
}

func (p *jsonParser) array(value hcl.Expression) hclsyntax.Expression {
	elements, _ := hcl.ExprList(value) // It is an array.
	tuple := &hclsyntax.TupleConsExpr{}
	for _, element := range elements {
		tuple.Exprs = append(tuple.Exprs, p.argument(element).expr)
	}
	return tuple
}

func (p *jsonParser) object(value hcl.Expression) hclsyntax.Expression {
	pairs, _ := hcl.ExprMap(value) // It is an object.
	object := &hclsyntax.ObjectConsExpr{}
	for _, pair := range pairs {
		if isComment := literal(pair.Key).AsString() == "//"; !isComment {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: p.argument(pair.Key).expr, ValueExpr: p.argument(pair.Value).expr})
		}
	}
	return object
}
