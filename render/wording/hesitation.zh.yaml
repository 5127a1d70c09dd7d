notice.take_your_time: "好的，不急。我没有做任何改动；草稿要等你明确回复「确认」才会执行。"
