package cli

import (
	"context"

	"github.com/spf13/cobra"

	"larkgate/internal/api"
	"larkgate/internal/app"
	"larkgate/internal/auth"
	"larkgate/internal/project"
)

func (sys System) agent() *cobra.Command {
	add := &cobra.Command{Use: "add NAME", Short: "Give a program one role in one project, and print its token", Args: takes(1, 1)}
	into := add.Flags().Int64("project", 0, "the project's ID")
	role := add.Flags().String("role", "", "the role, such as reviewer.development")
	skills := add.Flags().StringSlice("skills", nil, "what it may post: send, ack, blocker, note; with none it only reads and proposes")
	for _, required := range []string{"project", "role"} {
		_ = add.MarkFlagRequired(required) // fails only for a flag that does not exist
	}
	sys.configured(add, func(ctx context.Context, in invocation) error {
		agent := api.Agent{Name: in.args[0], Project: project.ID(*into), Role: project.Role(*role)}
		for _, skill := range *skills {
			agent.Skills = append(agent.Skills, auth.Skill(skill))
		}
		return in.withApp(ctx, app.Options{Existing: true}, func(gateway *app.App) error {
			secret, err := gateway.API.AddAgent(ctx, agent)
			if err == nil {
				sys.printf("%s\n", secret)
			}
			return err
		})
	})

	remove := &cobra.Command{Use: "remove NAME", Short: "Take an agent's token and role away", Args: takes(1, 1)}
	sys.configured(remove, func(ctx context.Context, in invocation) error {
		return in.withApp(ctx, app.Options{Existing: true}, func(gateway *app.App) error { return gateway.API.RemoveAgent(ctx, in.args[0]) })
	})

	// Cobra checks the arguments only of a command that runs, and would let a misspelt "remove" succeed.
	cmd := &cobra.Command{
		Use: "agent", Short: "Manage the programs that hold roles", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(add, remove)
	return cmd
}
