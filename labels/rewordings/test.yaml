# Model-written rewordings for testing only, written apart from the other two files. The keys are those of clause_types.yaml.
information_from_third_parties:
  - If someone else tells us the same thing, do we still have to keep it secret?
  - Are we free to use details that reach us legitimately from a different source?
  - A supplier with no ties to them gave us the same figures, so are those still off limits?
  - Can we go and get similar data from another company?
  - What if I hear it from an outsider who had every right to tell me?
independent_development:
  - What if our engineers come up with the same idea on their own?
  - Can we build something similar as long as we never look at their material?
  - Does this cover things we figure out by ourselves without their help?
  - Are we in trouble if our own research happens to reach the same results as theirs?
  - Is work we create from scratch still ours to use if it resembles what they showed us?
sharing_with_employees:
  - Can I tell my team what they showed us?
  - Who on our payroll is allowed to see their files?
  - Is it okay to forward their deck to a coworker who needs it for the project?
  - Do I have to keep this from my own staff?
  - May the engineers who work for us read the private specs?
sharing_with_third_parties:
  - Can I show their documents to my lawyer?
  - Is our outside accountant allowed to look at the numbers they sent?
  - We have a freelancer helping on this, so can we bring her in on the details?
  - Which people outside our company may we pass their material to?
  - Am I okay running their private figures past our bankers for advice?
oral_disclosures:
  - Does stuff they only said out loud count as secret?
  - If I tell them something over the phone, is it protected?
  - Are our conversations covered, or just what is on paper?
  - They mentioned their plans in a meeting and never wrote them down, so must I keep quiet?
  - Will the things I say during my pitch be covered too?
confidentiality_of_agreement:
  - Can I tell people we signed this?
  - Is it a secret that we are even talking to them?
  - May I mention to investors that we are in discussions with this company?
  - Would posting online that the two of us are exploring a deal break the rules?
  - Do we have to hide that this arrangement exists at all?
nda_non_solicit:
  - After seeing their secrets, are we barred from recruiting their people?
  - Can I offer a job to an engineer I met during these private talks?
  - Does this NDA stop them from poaching my team?
  - If we open our books to them, can they turn around and lure our managers away?
  - Does signing this secrecy form mean we cannot approach their staff about working for us?
no_rights_granted:
  - Does showing them our designs give them any claim to them?
  - Do we still own everything we reveal?
  - Does any of the material become ours just because they sent it over?
  - Could they argue that seeing our secret invention gave them a stake in the patent?
  - Where does it say that what we share stays our property?
survival_of_obligations:
  - Do I still have to keep quiet once this agreement is over?
  - Which of our promises carry on after the NDA ends?
  - If we cancel this, are our secrets still protected?
  - Am I completely off the hook the day the secrecy deal runs out?
  - How long after we part ways do they have to stay silent?
no_reverse_engineering:
  - Can we take their prototype apart to see how it works?
  - Are they allowed to dig into our software to work out the code behind it?
  - May we send their sample to a lab to find out what it is made of?
  - What stops them from cracking open our device and studying the design?
  - Is a teardown of the demo unit they lent us against the rules?
permitted_copies:
  - Can I photocopy the papers they gave us?
  - Are we allowed to make duplicates of their files while working on the project?
  - Is it okay to print a few extra sets of their private report?
  - Do I need to ask before scanning or screenshotting their documents?
  - When are they allowed to reproduce the drawings we send?
retention_after_return:
  - Can we keep one set for our records after handing everything back?
  - Is it okay if their files stay in our automatic backups after we delete the rest?
  - Are they allowed to hang on to anything once we ask for our stuff back?
  - May our legal team hold an archive when everything else gets shredded?
  - Is anything exempt from the final wipe, like records the law makes us keep?
marking_of_confidential_information:
  - Do I have to stamp documents as secret for them to be protected?
  - If they did not label it private, does it still count?
  - What happens if I forget to mark a file before sending it?
  - Is it on them to point out exactly which things are sensitive?
  - Is everything we send covered automatically, or only what we flag?
notice_of_compelled_disclosure:
  - If a court orders us to hand over their files, do we have to tell them?
  - Will I get a heads-up if the government demands my information from them?
  - We got a subpoena for their documents, so must we warn them first?
  - Can we quietly give their data to a regulator who insists on it, or do they need to know?
  - Do they have to alert us before revealing our secrets because a judge made them?
limited_use:
  - Can we use what we learn from them on a different project?
  - What are we actually allowed to do with the information they give us?
  - Is their data only for deciding whether to do this deal?
  - What stops them from using our numbers to boost their own business?
  - If I never tell anyone, can I still put their know-how to work for my own ends?
return_or_destruction:
  - Do we have to give their documents back when this is over?
  - Must I delete their files if the talks fall through?
  - What do we do with all their material at the end?
  - Can I make them shred what we sent once we stop working together?
  - Will I get my samples and papers back when the NDA finishes?
technical_information_only:
  - Does this protect only engineering stuff, or business details too?
  - Are our financials and customer lists covered, or just the technology?
  - Is the secret material limited to things like designs, code and formulas?
  - Would a marketing plan count as secret even though it has nothing to do with how the product works?
  - Is anything besides scientific and product know-how protected?
perpetual_licence:
  - Do we get to use their technology forever?
  - Can they ever take back our permission to use the software?
  - Are we giving them a right to use our content that we can never withdraw?
  - Do any of the usage rights have no end date?
  - Once we have the right to use the patent, is it ours for good?
non_transferable_licence:
  - Can we pass our right to use the software on to another company?
  - Is the permission to use their brand for us alone, or can we hand it to someone else?
  - Could I resell our software seats if we no longer need them?
  - Are they blocked from giving someone else the right we gave them to use our technology?
  - Is the right to use their patent tied to our company so that it cannot be sold on?
competitive_restriction_exception:
  - Are there any situations where the ban on working with rivals does not apply?
  - Can we keep our existing product lines even though we promised not to compete?
  - Is there any wiggle room in our promise to deal only with them?
  - Could I still own a few shares in a competitor despite the restrictions?
  - Are any customers or regions left out of the rule that keeps us off their turf?
price_restrictions:
  - Can they raise what they charge us whenever they like?
  - Is there a limit on how much the fees can go up each year?
  - Are our rates locked in for a while?
  - Are we free to lower what we sell the product for?
  - Does anything stop us from charging more if our costs climb?
post_termination_services:
  - Do they have to help us move to a new vendor after the contract ends?
  - What work do we still owe them once the deal is over?
  - Will support keep running for a while after we cancel?
  - Is there a wind-down period when we can still fill orders and sell leftover stock?
  - Who handles the handover after we part ways?
third_party_beneficiary:
  - Can someone who never signed this enforce it?
  - Does anyone besides the two of us get rights out of this deal?
  - Could their customers take us to court based on promises we made here?
  - Are any outsiders named as being entitled to rely on this contract?
  - My company is not one of the signers, so can we still claim what it promises us?
termination_for_convenience:
  - Can we walk away early without giving a reason?
  - Could they drop us at any time even if we did nothing wrong?
  - How do I get out midway if I simply change my mind?
  - How much warning do we give if we just want to quit partway through?
  - Are we stuck for the whole period, or can we cancel whenever we like?
licensee_affiliates:
  - Can our subsidiaries use the software too?
  - Does the permission we are getting extend to our sister companies?
  - Would our parent company need its own deal to use their technology?
  - If we let this customer use our patents, does their whole corporate group get to as well?
  - Is our overseas sister firm covered by our right to use their brand?
licensor_affiliates:
  - Do we also get to use patents owned by the vendor's sister companies?
  - Is technology belonging to their parent company included in what we may use?
  - By signing, are we also letting them use inventions that our subsidiaries own?
  - Is the permission coming from the supplier alone or from its whole corporate family?
  - What if part of the software we are paying to use is owned by another company in their group?
exclusivity:
  - Are we the only ones allowed to sell their product in our region?
  - Do we have to buy everything we need from them and nobody else?
  - Can they appoint another distributor alongside us?
  - Are we free to bring in a second supplier?
  - Have they promised not to give anyone else these same rights?
unlimited_licence:
  - Can we install the software on as many machines as we want?
  - Does one fee cover any number of users?
  - Is this a company-wide deal where nobody counts seats?
  - Are we letting them make as many copies as they please?
  - Do we get to use their content as often as we like with no ceiling?
revenue_sharing:
  - Do they get a cut of what we sell?
  - How do we split the money this brings in?
  - What percentage of our earnings do we have to hand over?
  - If the product takes off, do we get a slice of the income?
  - Is part of what we owe them worked out as a share of our takings?
right_of_first_refusal:
  - Do they get first dibs if we decide to sell?
  - Must we bring our next product to them before pitching anyone else?
  - Do we get a chance to match an outside bid for the rights?
  - If they open up a new territory, do they have to come to us before others?
  - Is anyone at the front of the line to buy our stake if we want out?
volume_restriction:
  - Do we pay extra if we go over a certain amount of usage?
  - Is there a maximum number of units we can order?
  - What happens if our traffic grows past what the plan includes?
  - Do we need their okay to go beyond a set number of transactions?
  - How many support hours can we use before more charges kick in?
joint_ip_ownership:
  - Do we both own what we invent together?
  - Will any patents be held in both companies' names?
  - Is anything we build going to belong to the two of us at once?
  - If our engineers and theirs write the code side by side, is it shared property?
  - Do we end up as co-owners of the research results?
ip_assignment:
  - Does the work we create for them become theirs?
  - Who owns the code the contractor writes for us?
  - Am I signing over my inventions?
  - If we improve their product, do we have to hand them the rights to the improvement?
  - Will the designs we paid for belong to us outright?
liability_cap:
  - What is the most we could owe if something goes wrong?
  - Is there a ceiling on what we can recover from them?
  - If their mistake costs us millions, do we only get our fees back?
  - Have they ruled out paying for knock-on losses like missed sales?
  - Is our worst-case payout held to a set dollar amount?
non_solicit_of_customers:
  - Are we allowed to go after their clients?
  - What stops them from stealing our accounts?
  - Can I pitch directly to the buyers they introduced me to?
  - After we split, may we try to win over the people who buy from them?
  - Would encouraging their subscribers to switch to us break the deal?
non_solicit_of_employees:
  - Can we hire the consultant the vendor put on our project?
  - What stops our client from poaching our developers?
  - How long after the supply deal ends must we wait before recruiting their staff?
  - Would I get in trouble for offering a job to one of our distributor's salespeople?
  - Have the two business partners promised not to lure away each other's workers?
covenant_not_to_sue:
  - Are we giving up our right to take them to court?
  - Can we still challenge whether their patent is valid?
  - Have they promised not to bring claims against us over the technology?
  - Am I agreeing never to dispute that they own the brand name?
  - Does signing stop us from trying to get their trademark cancelled?
minimum_commitment:
  - Do we have to buy at least a certain amount each year?
  - What is the smallest order we are obliged to place?
  - Will we owe money if our purchases fall short of a target?
  - Are we guaranteeing them a set level of spending?
  - Could we order nothing for a quarter and be fine?
most_favoured_nation:
  - If they give someone else a better deal, do we get it too?
  - Are we guaranteed their lowest price?
  - Can another customer end up paying less than we do for the same thing?
  - Would offering a discount to a new client force us to cut this client's rate as well?
  - Did they promise our terms will be at least as good as anybody else's?
non_compete:
  - Can I start a business that does the same thing as theirs?
  - Are we barred from selling a rival product?
  - Are there markets or areas we have to stay out of so we do not go up against them?
  - How long must we wait before going into the same line of work?
  - What stops them from launching their own version and taking us on?
non_disparagement:
  - Can I say bad things about them in public?
  - Would posting a negative review break this deal?
  - Are they allowed to trash our company to the press?
  - Do we have to avoid comments that could hurt their reputation?
  - If things go sour, am I free to criticize their products?
anti_assignment:
  - Can we hand this whole contract over to another company?
  - Do we need their permission to have someone else take our place in the deal?
  - Could they pass our agreement to a firm we have never heard of?
  - Must I tell them before moving this contract to my other business?
  - What happens if we sign our side of the deal over to somebody without asking?
uncapped_liability:
  - Are there cases where there is no limit to what we could owe?
  - Which kinds of mistakes fall outside the ceiling on damages?
  - If they leak our data, can we recover the full loss regardless of the usual maximum?
  - Could we be on the hook for an endless amount?
  - Does the payout limit go away if someone did harm on purpose?
audit_rights:
  - Can they come and look through our books?
  - How can we check that the sales figures they report are true?
  - Are we allowed to inspect their factory to see that they are following the deal?
  - How often can they send an accountant to go over our records?
  - Do we have to let them on site to verify how we are using the product?
insurance:
  - What kind of coverage do we have to carry?
  - Do I need to take out a policy before we start work?
  - Must we add them to our policy and send proof?
  - How big a policy does the vendor need to hold in case of accidents?
  - What should I ask my broker to cover us for under this deal?
change_of_control:
  - What happens to this contract if our startup gets bought?
  - Can they cancel on us if we get a new majority owner?
  - Do we need this supplier's blessing before merging with another company?
  - If a competitor takes over our vendor, can we get out?
  - Must we tell our customer if an investor buys most of our shares?
warranty_duration:
  - How long is the product guaranteed for?
  - If it breaks after six months, will they still fix it for free?
  - How much time do we have to report defects and get a replacement?
  - When does their promise that the software works properly run out?
  - For how many months after delivery are we responsible for faults?
expiration_date:
  - When does this deal end?
  - How long are we signed up for at the start?
  - What is the last day the agreement is in force?
  - Is there a set finish date, or does it just run indefinitely?
  - How many years until the original contract runs out?
governing_law:
  - Which state's rules apply if we end up in a dispute?
  - Whose laws would a judge use to read this contract?
  - We are in different countries, so which legal system counts?
  - Does this deal fall under our local laws or theirs?
  - Would a lawyer need to know California rules or some other place's to interpret this?
notice_of_non_renewal:
  - By when do I have to tell them we do not want another year?
  - How far ahead must we speak up to stop this from rolling over?
  - What is the deadline for opting out before it extends itself?
  - Is thirty days' warning enough to keep the next cycle from starting?
  - How early do they have to let us know they will not be continuing after the current period?
renewal_term:
  - Does this roll over automatically, and for how long?
  - If nobody does anything when the time is up, how much longer are we signed on?
  - Can we extend the deal for a few more years?
  - After the first stretch, does it go month to month or year to year?
  - How long does each extension last?
licence_grant:
  - What are we allowed to do with their software?
  - Do we have permission to put their logo on our products?
  - Which of our inventions or content are we letting them use?
  - Does this give us the right to make and sell things using their patents?
  - What exactly do we get to use of theirs, and for what?
antitrust_efforts:
  - Does the buyer have to sell off parts of its business to get the deal cleared?
  - How far must the buyer go to satisfy the competition watchdogs?
  - Can the acquirer refuse to make concessions if the government says the combined company is too big?
  - Is the buyer obliged to fight in court if officials raise monopoly concerns?
  - Is there a ceiling on what they have to give up to win over the regulators?
accuracy_of_representations_condition:
  - Can the buyer refuse to close if something the company told them turns out to be wrong?
  - How correct do our statements about the business have to be on the day the sale completes?
  - Would a small error in the share count we gave let them back out?
  - Do the facts the company vouched for at signing need to still be true at the end?
  - How big does a misstatement have to be before the acquirer need not go through with it?
covenant_compliance_condition:
  - Does the buyer still have to close if the company did not do everything it promised?
  - Must we have kept every one of our commitments for the sale to complete, or just the important ones?
  - Could missing one of our agreed tasks after signing let them refuse to finish the purchase?
  - Is living up to our side of the bargain a requirement for the merger to go through?
  - How closely does the company have to have followed its obligations before the buyer must pay up?
no_litigation_condition:
  - Can the sale still go through if someone is suing to stop it?
  - Does a pending court case let the buyer hold off on completing?
  - Would a shareholder lawsuit keep the merger from finishing?
  - Must all legal challenges to the takeover be out of the way before it closes?
  - Is the mere threat of a government suit enough for them not to close?
fiduciary_termination_right:
  - Can the board cancel this deal to take a better offer?
  - What has to happen before the company can tear this up and sign with a higher bidder?
  - Are the directors allowed to end the merger if sticking with it would shortchange shareholders?
  - In which situations can the company pull out to go with another buyer?
  - Is a richer bid enough for us to walk away from the signed agreement altogether?
tail_provision:
  - If this deal dies and we sell to someone else later, do we still owe the first buyer a fee?
  - How long after the merger collapses could a new sale trigger a payment?
  - Would signing with another bidder six months after this falls apart cost the company anything?
  - Does the breakup fee follow us around after the agreement has ended?
  - If shareholders vote no and the company is bought next year, does the original buyer get paid?
fiduciary_exception_to_no_shop:
  - Can the board talk to another bidder who shows up uninvited?
  - If a higher offer arrives out of the blue, are we allowed to hear them out?
  - When may the company open its books to a rival suitor despite having signed?
  - What do the directors have to conclude before negotiating with someone who approached them?
  - Do we have to ignore a surprise bid even if it could be better for shareholders?
ordinary_course_covenant:
  - Do we have to keep running the company as usual until the sale is done?
  - How is management supposed to operate between signing and closing?
  - Can we change how we do things day to day while the merger is pending?
  - Must the business stick to its past habits while waiting for the buyer to take over?
  - Do we need the buyer's okay to do something out of the routine before the handover?
breach_of_no_shop:
  - What happens if the company goes looking for other buyers when it promised not to?
  - Do we owe a fee if we get caught secretly courting another bidder?
  - Can the buyer call off the deal because our banker pitched us to a rival against the rules?
  - What is the penalty for breaking the ban on seeking other offers?
  - If a director slips up and invites a competing bid, what can the acquirer do to us?
breach_of_meeting_covenant:
  - What happens if the company never holds the vote on the deal?
  - Can the buyer walk away if the board fails to call investors together to approve the sale?
  - Is there a penalty for stalling the stockholder vote past when we promised?
  - Would we owe the buyer a fee for not putting the merger to the owners?
  - What can the acquirer do if management breaks its promise to organize the ballot?
intervening_event_definition:
  - What kind of unexpected news, other than a rival bid, lets the board change its mind?
  - If the company suddenly becomes far more valuable after signing, does that count as a reason to stop backing the deal?
  - Does a new development have to be something the directors could not have seen coming?
  - Would a surprise breakthrough in our lab qualify as grounds for the board to rethink its advice?
  - Which changes in circumstances count as big and unforeseen enough for directors to withdraw their support?
knowledge_definition:
  - When it says the company is not aware of something, whose awareness counts?
  - Are the executives treated as knowing things they could have found out by asking?
  - If only a junior worker knew about a problem, does that mean the company knew?
  - Which people's heads are we looking inside when it says as far as the seller knows?
  - Does it matter what management should have known, or only what they really did?
material_adverse_effect_definition:
  - How bad does something have to be to count as seriously damaging the business?
  - Would a recession or pandemic count as the kind of big setback that lets the buyer off?
  - Which kinds of bad news are left out when judging whether the company has been badly hurt?
  - Is a plunge in the share price by itself considered a major blow to the company?
  - Does an industry-wide slump count against us if it hits us harder than our peers?
superior_proposal_definition:
  - What makes a rival offer count as better than this one?
  - Does a competing bid have to be for the whole company to qualify as the better deal?
  - Is a higher price enough for another bid to be considered better, or does funding matter too?
  - What yardstick does the board use to decide that a new bid beats the current one?
  - How good must another buyer's offer be to officially top this deal?
no_material_adverse_effect_representation:
  - Is the company promising that nothing really bad has happened since its last financial report?
  - From what date does the seller vouch that the business has had no major setback?
  - Where does the company state that things have not taken a serious turn for the worse since year end?
  - Are we assuring the buyer that there have been no big blows to the business recently?
  - How far back does management's assurance of no serious downturn go?
type_of_consideration:
  - Am I getting cash or stock for my shares?
  - What do I receive for each share when the sale goes through?
  - Is the buyer paying with money, its own shares or a mix?
  - Can I choose how I get paid in the takeover?
  - Will I end up owning a piece of the acquirer, or just get a check?
regulatory_approvals_condition:
  - Which government sign-offs are needed before the deal can finish?
  - Does the sale have to wait for the competition authorities to say yes?
  - Do any agencies abroad need to clear this before it completes?
  - Is there an official waiting period that must run out before the takeover can happen?
  - Can the merger go ahead without a green light from the authorities?
no_shop:
  - Can the company keep looking for other buyers after signing?
  - Are we allowed to ask around for a higher price?
  - Do we have to break off the talks we were having with other bidders?
  - What stops the board from drumming up rival offers?
  - May our bankers go out and pitch the company to someone else now?
specific_performance:
  - Can a judge force the buyer to go through with the purchase?
  - If they get cold feet, can we make them close instead of just collecting money?
  - Could the other side get a court order making us do what we promised?
  - Is cash the only thing we can ask for if they refuse to complete the merger?
  - Can the acquirer just pay damages and leave, or can it be made to finish the deal?
