package files

import (
	"slices"

	"larkgate/internal/chat"
	"larkgate/internal/project"
)

// checkLessons holds a project's lessons to the rules that the console does. known checks a person's ID.
func checkLessons(where string, lessons []project.Lesson, known func(where string, id chat.PersonID), problems *Problems) {
	if len(lessons) > project.MaxLessons {
		problems.Addf("%s: %w", where, project.ErrTooManyLessons)
		return
	}
	var taught project.Project
	for _, l := range lessons {
		if err := taught.Learn(l); err != nil {
			problems.Addf("%s, lesson %q: %w", where, l.Word, err)
		} else if l.Kind == project.PersonLesson {
			known(where+", lesson "+l.Word, chat.PersonID(l.Means))
		}
	}
}

// lessons returns a file's lessons with the stored IDs of their people.
func (r renaming) lessons(listed []project.Lesson) []project.Lesson {
	lessons := slices.Clone(listed)
	for i, l := range lessons {
		lessons[i].By = r.of(l.By)
		if l.Kind == project.PersonLesson {
			lessons[i].Means = string(r.of(chat.PersonID(l.Means)))
		}
	}
	return lessons
}

// lessons merges word by word, so a lesson that was withdrawn since the last import stays withdrawn.
func (m *merge) lessons(stored, base, file []project.Lesson) (merged []project.Lesson) {
	type meaning struct {
		Kind  project.LessonKind
		Means string
	}
	find := func(lessons []project.Lesson, word string) (project.Lesson, meaning) {
		if i := project.FindLesson(lessons, word); i >= 0 {
			return lessons[i], meaning{lessons[i].Kind, lessons[i].Means}
		}
		return project.Lesson{}, meaning{}
	}
	all := slices.Concat(stored, file)
	for i, l := range all {
		if project.FindLesson(all, l.Word) != i {
			continue
		}
		kept, was := find(stored, l.Word)
		listed, wanted := find(file, l.Word)
		_, imported := find(base, l.Word)
		now := was
		field(m, "lesson "+l.Word, &now, imported, wanted)
		if now != was {
			kept = listed
		}
		if kept.Word != "" {
			merged = append(merged, kept)
		}
	}
	return merged
}
