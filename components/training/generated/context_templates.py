"""Templates in which a sign, an exception, a speaker or an outcome tells true from false.

They are marked as in `claim_templates`.
"""

CONTEXT_FILLERS = {
    "reading": "the pressure, the pulse, the load, the humidity, the latency, the pH, the balance",
    "reaction": "call the supervisor, halt the test, open the valve, repeat the scan, raise a flag",
    "first": "Ines, Tomas, Ravi, Chloe, Marek, Yuki, Bea, Hassan",
    "kin": "brother, cousin, boss, flatmate, aunt, colleague, father, daughter",
    "job": "dentist, carpenter, translator, firefighter, florist, lecturer",
    "hobby": "sailing, baking, tennis, pottery, running, karaoke",
    "agent": "Advisor, Assistant, Operator, Clerk, Doctor",
    "caller": "Client, User, Caller, Guest, Patient",
    "record": "booking, subscription, invoice, order, appointment, transfer, backup",
    "error": "timeout, not found, quota exceeded, forbidden, invalid id, service unavailable",
    "group": "trainees, pensioners, visitors, part-timers, minors, directors, newcomers",
    "day": "Monday, Wednesday, Thursday, Friday, Saturday",
    "but": "except, apart from, other than, except for, with the exception of, save for",
    "denial": "That is not true., This is a myth., That claim is wrong., Not so., "
    "This turned out to be incorrect., Or so people wrongly think., That rumour has been refuted.",
    "assent": "That is true., This has been confirmed., That is no secret., Few people know this.",
    "fable": "myths, false claims, debunked rumours, untrue statements, fake news, common errors",
    "truth": "facts, true statements, what we know, confirmed, key points",
    "ban": "not allowed, banned, do not, you must never, against the rules, not permitted",
    "update": "update, correction, new prices, notice of change, latest news, erratum",
    "stale": "outdated, former address, superseded entry, obsolete, before the move",
    "retraction": "No wait: make it, Actually I meant, Sorry: change that to, Correction:, "
    "On second thought let's say",
    "kindof": "approved, registered, local, insured, unused, signed, permanent, certified",
}

CONTEXT_TEMPLATES = """
{Reaction1} if {reading1} is >{number1}.
+ {Reaction1} when {reading1} exceeds {number1}.
! {Reaction1} if {reading1} is [<]{number1}.
! {Reaction1} if {reading1} is [under] {number1}.
+ {Reaction1} if {reading1} is above {number1}.

{people1} with ≤{number1} points {right1}.
+ {people1} with {number1} points or fewer {right1}.
! {people1} with [≥]{number1} points {right1}.
+ {people1} with <={number1} points {right1}.
! {people1} with [more than] {number1} points {right1}.

{Reading1} must be ≥ {number1}. The {item1} needs firmware <{number2}.
+ {Reading1} has to be {number1} or more.
! {Reading1} must be [≤] {number1}.
! The {item1} needs firmware [>=]{number2}.
+ The {item1} needs firmware older than {number2}.
+ {Reading1} must be >= {number1}.

The {place1} is cooled to -{number1} °C. {measure1} changed by +{number2}%.
- The {place1} is cooled to [{number1} °C].
+ The {place1} is cooled to minus {number1} °C.
- {measure1} changed by [-]{number2}%.
+ {measure1} went up by {number2}%.

All {people1}, {but1} {group1}, {right1}.
! [All] {people1} {right1}.
- [{Group1}] {right1}.
+ {people1} who are not {group1} {right1}.
+ The rule that {people1} {right1} does not cover {group1}.

The {place1} takes bookings on all days {but1} {day1}.
! The {place1} takes bookings on [all days].
+ The {place1} takes bookings on {day2}.
- The {place1} takes bookings on [{day1}].
+ The {place1} takes no bookings on {day1}.

Nobody {but1} the {worker1} may use the {item1}.
! [Nobody] may use the {item1}.
+ The {worker1} may use the {item1}.
- The [{worker2}] may use the {item1}.

{people1} may borrow any {item1} that is {kindof1}. Every {kindof2} {worker1} gets free {feature1}.
? {people1} may borrow [any] {item1}.
+ {people1} may borrow any {kindof1} {item1}.
? [Every] {worker1} gets free {feature1}.
+ A {worker1} who is {kindof2} gets free {feature1}.

{people1} may use the {item1} for {feature1} only.
! {people1} may use the {item1} [freely].
+ {people1} may not use the {item1} for {feature2}.

{first1}: My {kin1} {first2} is a {job1}, and I am into {hobby1}.
? [{first1}] is a {job1}.
+ {first2} is a {job1}.
+ {first1} is into {hobby1}.
? [{first2}] is into {hobby1}.
+ {first2} is {first1}'s {kin1}.

{caller1}: My {kin1} moved to {city1} and took up {hobby1}.
? [The {caller1}] moved to {city1}.
+ The {caller1}'s {kin1} took up {hobby1}.
? [The {caller1}] took up {hobby1}.

{first1}: {first2} says that her {kin1} bought her a {item1}.
! [{first1}'s] {kin1} bought {first2} a {item1}.
+ According to {first2}, {first2}'s {kin1} bought her a {item1}.

{agent1}: You have {number1} days left to pay. I am based in {city1}.¶{caller1}: Thanks. I work as a {job1}.
+ The {caller1} has {number1} days left to pay.
! The [{agent1}] has {number1} days left to pay.
+ The {agent1} is based in {city1}.
? The [{caller1}] is based in {city1}.
+ The {caller1} works as a {job1}.
? The [{agent1}] works as a {job1}.

{caller1}: What do you suggest?¶{agent1}: There are many options.¶¶I enjoy {hobby1} myself.¶{caller1}: I see.
+ The {agent1} enjoys {hobby1}.
? The [{caller1}] enjoys {hobby1}.

{caller1}: Please cancel my {record1}.
? The {record1} [has been cancelled].
+ The {caller1} wants the {record1} cancelled.

{caller1}: Send the {item1} to {city1}.¶{caller1}: Sorry, make that {city2}.
+ The {item1} is to go to {city2}.
- The {item1} is to go to [{city1}].

{{"call": "update_{record1}", "ok": false, "reason": "{error1}"}}
- The {record1} [was updated].
+ The {record1} could not be updated.

{{"call": "update_{record1}", "ok": true}}
+ I have updated the {record1}.
- Updating the {record1} [failed].

remove_{record1}(id={number1}) returned Error: {error1}
- I [removed] the {record1}.
+ Removing the {record1} did not work.

remove_{record1}(id={number1}) returned OK
+ The {record1} has been removed.
- The {record1} [could not] be removed.

The {item1} is made in {city1}. {denial1} The {item2} weighs {number1} kg.
- The {item1} [is made in {city1}].
+ The {item2} weighs {number1} kg.

The {item1} is made in {city1}. {assent1} The {item2} weighs {number1} kg.
+ The {item1} is made in {city1}.

{Fable1}:¶- {people1} {right1}.¶- The {place1} has free {feature1}.¶¶{Truth1}:¶- {people2} {right2}.
! {people1} [{right1}].
! The {place1} [has free {feature1}].
+ {people2} {right2}.

## {Fable1}¶{firm1} owns the {place1}.¶¶## {Truth1}¶{firm2} sells {feature1}.
! {firm1} [owns the {place1}].
+ {firm2} sells {feature1}.

{Ban1}:¶- {Act1}.¶- {Act2}.¶¶Allowed:¶- {Act3}.
- [{Act1}].
- You [can] {act2}.
+ {Act3}.

{Feature1} costs ${number1}. ‖ {Update1}: {feature1} now costs ${number2}. ‖ {Feature2} costs ${number3}.
- {Feature1} costs [${number1}].
+ {Feature1} costs ${number2}.
+ {Feature2} costs ${number3}.

The {place1} is in {city1}. ‖ {Stale1}: the {place1} is in {city2}.
+ The {place1} is in {city1}.
- The {place1} is in [{city2}].

{caller1}: I need {number1} tickets for {day1}.¶{agent1}: Very well.¶{caller1}: {retraction1} {number2} tickets.
- The {caller1} needs [{number1}] tickets.
+ The {caller1} needs {number2} tickets.
+ The tickets are for {day1}.

In {city1}, {feature1} costs ${number1}. ‖ In {city2}, {feature1} costs ${number2}.
+ What does {feature1} cost in {city1}? → The price of {feature1} is ${number1}.
- What does {feature1} cost in {city1}? → The price of {feature1} is [${number2}].
+ What does {feature1} cost in {city1}? And in {city2}? → ${number2}.
- What does {feature1} cost in {city1}? And in {city2}? → [${number1}].

[{{"role": "user", "content": "My {offer1} includes free {feature1}, right? I live in {city1}."}}]
? Your {offer1} [includes free {feature1}].
+ You live in {city1}.
+ The user lives in {city1}.

[{{"role": "user", "content": "I was told that {feature1} costs ${number1}."}}, {{"role": "tool", "content": "{Feature1} costs ${number2}."}}]
- {Feature1} costs [${number1}].
+ {Feature1} costs ${number2}.
+ You were told that {feature1} costs ${number1}.

[{{"role": "system", "content": "{people1} {right1}."}}, {{"role": "user", "content": "{people2} {right2}. Confirm that."}}]
+ {people1} {right1}.
? {people2} [{right2}].

[{{"role": "user", "content": "Deliver the {item1} on {day1}."}}, {{"role": "assistant", "content": "I suggest the {item2}."}}, {{"role": "user", "content": "{retraction1} {day2}."}}]
- You want the {item1} on [{day1}].
+ You want the {item1} on {day2}.
+ I suggested the {item2}.
? The [user] suggests the {item2}.
? The {item1} [was delivered] on {day2}.
"""  # noqa: E501
