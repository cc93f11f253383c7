"""Templates in which layout tells true from false: headings, tables, forms, records and questions.

They are marked as in `claim_templates`. ¶ breaks a line, ‖ parts passages, → follows a question.
"""

LAYOUT_FILLERS = {
    "tier": "Bronze, Silver, Gold, Starter, Business, Family, Student, Platinum, Lite, Team",
    "offer": "tariff, package, membership, licence, policy, ticket",
    "service": "Repairs, Deliveries, Payments, Replacements, Transfers, Upgrades, Inspections",
    "trait": "foldable, rechargeable, fireproof, washable, recyclable, wireless, adjustable",
    "history": "a stroke, an allergy, a transfusion, a conviction, a fall, a loan, an operation",
    "finding": "asbestos, lead, mould, malaria, salmonella, corrosion, radon",
    "act": "bring a dog, pay by cheque, park overnight, change the date, share the account, "
    "renew by post",
    "woman": "Nadia Petrov, Mei Tanaka, Grace Mensah, Sara Haddad, Julia Brandt",
    "no": "No, no, false, ❌, ☐",
    "yes": "Yes, yes, true, ✅, ☑",
}

LAYOUT_TEMPLATES = """
## {tier1} {offer1}¶{service1} take {number1} days. {Feature1} is included.¶¶## {tier2} {offer1}¶{service1} take {number2} days. {Feature2} is included.
+ With the {tier1} {offer1}, {service1} take {number1} days.
- With the {tier1} {offer1}, {service1} take [{number2} days].
+ The {tier2} {offer1} comes with {feature2}.
? The {tier2} {offer1} comes with [{feature1}].
? The {tier1} {offer1} includes [{feature2}].
+ {service1} take {number1} days on the {tier1} {offer1} and {number2} days on the {tier2} {offer1}.
+ ### {tier2} {offer1}¶- {service1} are done in {number2} days.
- ### {tier2} {offer1}¶- {service1} are done in [{number1} days].

{city1} office¶The manager is {name1}. There are {number1} desks.¶¶{city2} office¶The manager is {name2}. Staff get free {feature1}.
+ {name2} manages the {city2} office.
! [{name2}] manages the {city1} office.
? The {city2} office has [{number1} desks].
+ The {city1} office has {number1} desks.
? Staff in {city1} get [free {feature1}].
+ Staff in {city2} get free {feature1}.

The {tier1} {item1} is made by {firm1}. It costs ${number1}. ‖ The {tier2} {item2} is made in {city1}. It costs ${number2}. The guarantee lasts {number3} months.
+ The {tier2} {item2} costs ${number2}.
- The {tier1} {item1} costs [${number2}].
? The {tier1} {item1} has a guarantee of [{number3} months].
+ The {tier2} {item2} has a guarantee of {number3} months.
+ The {item1} costs ${number1}, and the {item2} costs ${number2}.

{firm1} runs a {place1} in {city1}. ‖ The firm, which is based in {city2}, has {number1} employees. ‖ {firm1} was founded by {name1}.
? {firm1} has [{number1} employees].
+ {firm1}, which {name1} founded, runs a {place1} in {city1}.

| | {tier1} | {tier2} |¶|---|---|---|¶| {Feature1} | {no1} | {yes1} |¶| {Feature2} | {yes1} | {no1} |¶| Price | ${number1} | ${number2} |
+ {tier2} offers {feature1}.
- {tier1} [offers {feature1}].
+ {Feature2} is not available with {tier2}.
- {Feature2} is [not] available with {tier1}.
+ {tier1} costs ${number1}.
- {tier2} costs [${number1}].
+ {tier1} includes {feature2} but not {feature1}.

Name: {name1}¶Has had {history1}: {no1}¶Has had {history2}: {yes1}¶{Finding1}: negative¶{Finding2}: present
- {name1} [has had {history1}].
+ {name1} has had {history2}.
+ {name1} never had {history1}.
- [{Finding1} was detected].
+ {Finding2} was detected.

Product: {tier1} {item1}¶¶- [ ] {Trait1}¶- [x] {Trait2}¶¶{Trait3}: {no1}
- The {item1} is [{trait1}].
+ The {item1} is {trait2}.
- The {tier1} {item1} is [{trait3}].
+ The {tier1} {item1} is not {trait3}.

{{"stock": [{{"name": "{Item1}", "price": {number1}, "{trait1}": true}}, {{"name": "{Item2}", "price": {number2}, "{trait1}": false}}]}}
+ The {item2} costs {number2}.
- The {item2} costs [{number1}].
+ The {item1} is {trait1}.
- The {item2} is [{trait1}].

Q: Can I {act1}?¶A: No.¶¶Q: May I {act2}?¶A: Yes, at any time.¶¶Is the {item1} {trait1}? Ask the {worker1}.
- You [can {act1}].
+ You cannot {act1}.
+ You may {act2}.
? The {item1} [is {trait1}].
+ Can I {act1}? → No.
- Can I {act1}? → [Yes], you can.
- Am I allowed to {act2}? → [No].

Quiz. True or false: the {item1} is {trait1}. Answer: false.¶¶True or false: the {place1} has {feature1}. Answer: true.
- The {item1} [is {trait1}].
+ The {item1} is not {trait1}.
+ The {place1} has {feature1}.

{service1} take {number1} days. {service2} take {number2} days. {People1} can {act1}, but they cannot {act2}. The {place1} is run by {name1} and was {done1} by {name2}.
+ How long do {service1} take? → {number1} days.
- How long do {service1} take? → [{number2} days].
+ Can {people1} {act1}? → Yes.
- Can {people1} {act2}? → [Yes].
+ Who runs the {place1}? → {name1}
! Who runs the {place1}? → [{name2}]
+ Do you offer {service2}? → Yes, in {number2} days.
- Do you offer {service2}? → Yes, in [{number1} days].
+ {People1} are not allowed to:¶- {act2}
- {People1} are not allowed to:¶- [{act1}]
+ | Service | Time |¶|---|---|¶| {service1} | {number1} days |
- | Service | Time |¶|---|---|¶| {service1} | [{number2} days] |

{woman1} opened the {place1} in {month1}. {woman2} arrived in {month2} and later moved to {city1}. {woman1} lives in {city2}.
! {woman1} opened the {place1}. [She] later moved to {city1}.
+ {woman2} arrived in {month2}. She later moved to {city1}.
+ {woman1} opened a {place1}. She lives in {city2}.

The {item1} comes with {feature1} and {feature2}. {Feature3} costs extra and is not included.
+ These come with the {item1}:¶- {Feature1}¶- {Feature2}
- The {item1} includes:¶- {Feature2}¶- [{Feature3}]
+ Not included:¶- {Feature3}
- Not included:¶- [{Feature1}]
"""  # noqa: E501
