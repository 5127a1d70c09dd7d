notice.taught: "{words}是按本项目教过的意思理解的。用到这样的词，我总是先出草稿。"
