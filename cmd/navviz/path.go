package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/queries"
	"github.com/fixnav/fixnav/internal/tool/draw"
	"github.com/fixnav/fixnav/navmesh"
)

type pathOptions struct {
	terrain terrainFlags
	picture pictureFlags
	report  reporter
	agent   navmesh.Agent
	queries string
	single  queries.Query
}

func pathCommand() *cobra.Command {
	var o pathOptions
	cmd := &cobra.Command{
		Use:   "path LEVEL (--from X,Y --to X,Y | --queries FILE)",
		Short: "Find cheapest paths for a disc",
		Example: `  navviz path arena.map --from 3,5 --to 40,42 --radius 0.5 -o path.svg
  navviz path arena.map --queries arena.map.scen --json
  navviz path marsh.map --from 3,5 --to 40,42 --cost swamp=3 --cost water=5`,
		Args: wantArgs(1, "a level file"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	o.terrain.register(cmd)
	o.picture.register(cmd, []string{layerWalls, layerPaths}, layerTriangles, layerPortals, layerClearance, layerObjects)
	o.report.register(cmd)
	flags := cmd.Flags()
	flags.Var(pointFlag(&o.single.From), "from", "where the path starts")
	flags.Var(pointFlag(&o.single.To), "to", "the goal")
	flags.StringVar(&o.queries, "queries", "", "a table of x1, y1, x2, y2, or a Moving AI .scen `FILE`")
	flags.Var(radiusFlag(&o.agent.Radius), "radius", "the disc's radius (default 0)")
	return cmd
}

type pathResult struct {
	Status string         `json:"status"`
	Points []fixmath.Vec2 `json:"points"`
	Length fixmath.Num    `json:"length"`
	Work   int            `json:"work"`
	Cost   fixmath.Num    `json:"cost"`
	// Links are the numbers of the points from which a link leads on to the next.
	Links []int `json:"links,omitempty"`
}

func (r pathResult) String() string {
	var text strings.Builder
	if fmt.Fprintf(&text, "%s path of length %s", r.Status, rounded(r.Length)); r.Cost != r.Length {
		fmt.Fprintf(&text, " and cost %s", rounded(r.Cost))
	}
	fmt.Fprintf(&text, ", through %s", counted(len(r.Points), "point"))
	for i, point := range r.Points {
		if fmt.Fprintf(&text, "\n  %s,%s", point.X, point.Y); slices.Contains(r.Links, i) {
			text.WriteString(" and by a link to")
		}
	}
	return text.String()
}

func linksOf(path navmesh.Path) (points []int) {
	for _, crossing := range path.Crossings {
		points = append(points, crossing.At)
	}
	return points
}

func (o *pathOptions) run(cmd *cobra.Command, path string) error {
	if err := errors.Join(o.picture.check(cmd), o.report.open(cmd, o.picture.file)); err != nil {
		return err
	}
	if single := o.queries == ""; cmd.Flags().Changed("from") != single || cmd.Flags().Changed("to") != single {
		return withUsage(cmd, errors.New("give either --from and --to, or --queries"))
	}
	disk := diskWithout{o.picture.file}
	t, err := o.terrain.load(cmd, disk, path)
	if err != nil {
		return err
	}
	pairs := []queries.Query{o.single}
	if o.queries != "" {
		if pairs, err = t.loadQueries(cmd, disk, o.queries); err != nil {
			return err
		}
	}
	paths, err := o.findPaths(cmd, t, pairs)
	if err != nil {
		return err
	}
	summary := summarizePaths(pairs, paths)
	if o.picture.file != "" {
		if err := o.draw(cmd, t, pairs, paths, summary); err != nil {
			return err
		}
	}
	if o.queries != "" && !o.report.json {
		return o.report.print(summary)
	}
	for _, found := range paths {
		if err := o.report.print(pathResult{found.Status.String(), found.Points, found.Length, found.Work, found.Cost, linksOf(found)}); err != nil {
			return err
		}
	}
	return nil
}

func (o *pathOptions) findPaths(cmd *cobra.Command, t *terrain, pairs []queries.Query) ([]navmesh.Path, error) {
	progress := newProgress(cmd, "paths", len(pairs))
	defer progress.finish()
	o.agent.Keys = t.keys
	query, paths := t.NewQuery(), make([]navmesh.Path, len(pairs))
	for i, q := range pairs {
		if err := query.FindPath(navmesh.PathRequest{Agent: o.agent, From: q.From, To: q.To}, &paths[i]); err != nil {
			return nil, fmt.Errorf("from %v to %v: %w", q.From, q.To, err)
		}
		progress.reach(i)
	}
	return paths, nil
}

func (o *pathOptions) draw(cmd *cobra.Command, t *terrain, pairs []queries.Query, paths []navmesh.Path, summary pathSummary) error {
	backdrop := t.backdrop(o.agent.Radius)
	for i, path := range paths {
		backdrop.paths = append(backdrop.paths, draw.Path{Points: path.Points, Links: linksOf(path), Goal: pairs[i].To, Partial: path.Status != navmesh.Complete})
	}
	picture := o.picture.begin(backdrop)
	if o.picture.shows(layerPaths) {
		picture.Paths(backdrop.paths, o.agent.Radius)
	}
	what, length := counted(len(paths), "path"), "mean length "
	if len(paths) == 1 {
		what, length = paths[0].Status.String()+" path", "length "
	}
	return o.picture.finish(cmd, picture, t.name, hash(t.Hash()), what, "radius "+o.agent.Radius.String(), length+rounded(summary.meanLength))
}

type pathSummary struct {
	complete, partial int
	meanLength        fixmath.Num
	// compared counts the complete paths that have a reference, and the excesses are over that, in percent.
	compared                int
	meanExcess, worstExcess float64
}

func summarizePaths(pairs []queries.Query, paths []navmesh.Path) (s pathSummary) {
	var total fixmath.Num
	for i, path := range paths {
		if total = total.Add(path.Length); path.Status != navmesh.Complete {
			s.partial++
			continue
		}
		if s.complete++; pairs[i].Length.Sign() > 0 {
			excess := 100 * (path.Cost.Float64()/pairs[i].Length.Float64() - 1)
			if s.compared++; s.compared == 1 || excess > s.worstExcess {
				s.worstExcess = excess
			}
			s.meanExcess += (excess - s.meanExcess) / float64(s.compared)
		}
	}
	s.meanLength = total.Div(fixmath.Int(len(paths)))
	return s
}

func (s pathSummary) String() string {
	text := fmt.Sprintf("complete     %d\npartial      %d\nmean length  %s", s.complete, s.partial, rounded(s.meanLength))
	if s.compared > 0 {
		text += fmt.Sprintf("\nagainst the file's lengths: %+.3f%% on average, %+.3f%% at worst", s.meanExcess, s.worstExcess)
	}
	return text
}
