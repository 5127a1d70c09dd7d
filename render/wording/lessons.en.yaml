notice.taught: "I read {words} by what this project has taught me. With such a word I always draft first."
