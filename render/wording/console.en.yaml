# Ratings, and the way into the console
card.erased: "(erased)"
decision.erase: "Withdrawn, since its words were erased"
feedback.good: "Thank you. That exchange is now in the reviewers' queue as a good one."
feedback.wrong: "Sorry about that. That exchange is now in the reviewers' queue, with anything that you added."
feedback.nothing: "I have given you no answer here that you could rate."
feedback.reacted: "Sorry about that. Your 👎 shows that exchange to the reviewers. Take it off before they score it, and it is private again."
console.link: "Your link to the console. It works once, within {minutes} minutes; do not forward it:\n{link}"
console.no_address: "I have no public address to link to. Whoever runs me must set LARKGATE_PUBLIC_URL."
