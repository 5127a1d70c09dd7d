# What the gateway tells those who run it.
quota.nearly_spent: "This month's calls to Feishu have reached {used} of the {limit} allowed. Streaming and polling are paused, to keep the rest for replies. If the plan allows more, raise LARKGATE_MONTHLY_QUOTA."
doctor.title: "larkgate doctor"
doctor.ask: "Press the button, to show that card clicks reach the gateway."
doctor.button: "Test"
doctor.received: "The click arrived."
