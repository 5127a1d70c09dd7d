notice.take_your_time: "Take your time. I have changed nothing, and a draft runs only on a plain “confirm”."
