package probe

import (
	"encoding/json"
	"regexp"
	"slices"

	"larkgate/internal/diagnosis"
	"larkgate/internal/fold"
	"larkgate/internal/phrase"
	"larkgate/internal/project"
	"larkgate/internal/search"
)

// pace matches a question about how the project is getting on.
var pace = regexp.MustCompile(`延期|延误|逾期|超期|拖|卡在|卡住|慢|进度|不动|阻塞|delay|behind|stuck|slow|\blate\b|overdue|block|progress`)

// maxQueries is how many named queries a strategy runs.
const maxQueries = 3

// Strategy lists the calls to make where no model picks them: first what the
// library says of the items, then the other sources side by side. The database may be nil.
func Strategy(question string, items []*project.Item, database *SQL) diagnosis.Strategy {
	subject := phrase.Clip(question, maxQuery)
	if len(items) > 0 {
		var labels, notes string
		for _, item := range items {
			labels, notes = labels+item.Label()+" ", notes+item.Note+" "
		}
		subject = phrase.Clip(labels+notes, maxQuery)
	}
	first, rest := move(Knowledge{}, knowledgeInput{Query: subject}), []diagnosis.Move{move(Logs{}, logsInput{Query: subject})}
	if len(items) == 0 {
		first, rest = move(Knowledge{}, knowledgeInput{Troubled: true}), append([]diagnosis.Move{first}, rest...)
		first.Background = !pace.MatchString(fold.String(question))
	}
	if database != nil {
		rest = append(rest, database.moves(question+" "+subject, items)...)
	}
	return diagnosis.Strategy{{first}, rest}
}

// moves picks the queries about one item, and those with no parameter that the subject speaks of.
func (s *SQL) moves(subject string, items []*project.Item) (moves []diagnosis.Move) {
	for _, q := range s.Queries {
		if len(items) > 0 && slices.Equal(q.asked(), []string{itemParameter}) {
			moves = append(moves, move(s, sqlInput{q.Name, map[string]string{itemParameter: string(items[0].ID)}}))
		}
	}
	for _, hit := range search.Rank(search.Parse(subject), s.Queries, func(q Query) string { return q.Name + " " + q.Description }) {
		if len(hit.Document.asked()) == 0 {
			moves = append(moves, move(s, sqlInput{Query: hit.Document.Name}))
		}
	}
	return moves[:min(len(moves), maxQueries)]
}

func move[T any](tool diagnosis.Tool, input T) diagnosis.Move {
	data, _ := json.Marshal(input) // plain data always encodes
	return diagnosis.Move{Tool: tool.Spec().Name, Input: data}
}
