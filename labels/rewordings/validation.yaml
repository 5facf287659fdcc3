# Model-written rewordings for choosing parameters, written apart from the other two files. The keys are those of clause_types.yaml.
information_from_third_parties:
  - If a different supplier tells us the same thing, do we still have to keep it quiet?
  - Are we free to use details that reached us honestly through another company?
  - What if I hear the same numbers from someone who has nothing to do with this deal?
  - Can we buy similar data from an outside source without getting in trouble?
  - A customer of ours passed along stuff that overlaps with what they showed us, is that off limits too?
independent_development:
  - We are already building something similar without their material, can we keep going?
  - Could they claim we stole it if we work it out from scratch ourselves?
  - Does our own in-house research get caught by this if it ends up looking like theirs?
  - Am I safe if my team reaches the same result without ever seeing their files?
sharing_with_employees:
  - Can I show their documents to my team?
  - Who on our payroll is allowed to see this stuff?
  - Is it ok to forward their spreadsheet to a coworker who needs it for the project?
  - Do I have to keep this to myself or can I brief the people who work for me?
  - Our warehouse staff need their specs to do the job, can I pass them along?
sharing_with_third_parties:
  - Can I run their numbers past my accountant?
  - Am I allowed to send what they gave us to our outside lawyer?
  - We use a freelancer for this kind of work, can she see their files?
  - Can people we bring in from other firms to help us look at the material?
  - Is it a problem if I show their pitch deck to my banker for a second opinion?
oral_disclosures:
  - Do I have to keep quiet about things they only told me over the phone?
  - Does stuff said in a meeting count if nobody wrote it down?
  - If I talk them through our plans over lunch, is that protected?
  - Is it just paperwork that is covered or conversations too?
  - They mentioned something out loud on a video call, is that a secret as well?
confidentiality_of_agreement:
  - Can I tell people we are in talks with this company?
  - Is it a secret that we even signed this?
  - Am I ok to post online that we are exploring a deal with them?
  - If someone asks whether we have been meeting with them, can I say yes?
  - Could they let slip to our rivals that the two of us are discussing something?
nda_non_solicit:
  - After seeing their private info, can we still offer one of their people a job?
  - I liked an engineer we met in the confidential talks, can I try to recruit her?
  - Does this secrecy form stop us from poaching their staff?
  - If we open our books to them, can they go and lure away our managers?
  - How long after these private talks before I can approach their team about working for us?
no_rights_granted:
  - Does any of what they show us become ours?
  - If I hand over our designs for them to look at, do I still own them?
  - Could they say they have a claim on our idea just because we shared it?
  - Does signing this secrecy form give us any stake in their technology?
  - Am I giving away part of my invention by letting them see it?
survival_of_obligations:
  - Once this is over, do I still have to keep my mouth shut?
  - If we cancel this, are we completely off the hook on their secrets?
  - Will our information stay protected after the arrangement runs out?
  - The talks ended and this lapsed last year, am I still bound by any of it?
  - Which promises about secrecy carry on after we part ways?
no_reverse_engineering:
  - Can we take their sample apart to see how it works?
  - Are they allowed to crack open our prototype and figure out the design?
  - Can our developers dig into their demo software to work out the code behind it?
  - Is it ok to send their sample to a lab to find out what it is made of?
  - What stops them from tearing down the test unit we lend them?
permitted_copies:
  - Can I print out a few sets of the documents they sent?
  - Am I allowed to scan their papers onto my laptop?
  - Do I need to ask before photocopying their drawings?
  - Can they make duplicates of the files we hand over?
  - Is it ok to take screenshots of their private material while we work on it?
retention_after_return:
  - Can we hang on to one set for our records after giving the rest back?
  - What if their files are still sitting in our automatic backups after we delete everything?
  - Do they get to keep any of our material even after we ask for it all back?
  - Our compliance people want an archive of what we saw, can that be spared from the shredder?
  - Is there anything I am allowed to hold on to after the final clear-out of their documents?
marking_of_confidential_information:
  - Do I have to stamp everything as secret for it to be protected?
  - They sent a file with no warning label on it, does it still count?
  - What if I forget to mark an email as private before sending it to them?
  - Is it on them to point out which bits are sensitive?
  - Will the things I must keep quiet always be flagged, or do I have to guess?
notice_of_compelled_disclosure:
  - If a court orders us to hand over their files, do we have to tell them first?
  - Will I get a heads up if the government demands our information from them?
  - The tax office is asking for papers they gave us, do I need to let them know?
  - Do I have to call them before answering a regulator who wants their data?
  - If the police make us give up their secrets, must we warn them?
limited_use:
  - Can we use what we learned from them on a different project?
  - Are they only allowed to use our numbers for sizing up this deal?
  - If I never tell anyone, can I still use their info to help my own business?
  - What am I actually allowed to use the material they sent for?
  - What stops them from using our customer data for their own marketing?
return_or_destruction:
  - What do we do with their files when this is over?
  - Do I have to shred everything if the talks fall through?
  - Can I get our documents back once we part ways?
  - Are we supposed to wipe their emails and data at the end?
  - The project is finished, do I need to mail back the binders they gave us?
technical_information_only:
  - Is this only about engineering stuff or are our prices covered too?
  - Does it protect just designs and formulas and nothing on the business side?
  - Are sales figures and customer lists left out of what has to stay secret?
  - Is the secrecy limited to how the product works?
  - Would our finances count as secret here, or only things like code and drawings?
perpetual_licence:
  - Can we keep using their software forever?
  - Could they ever take back the permission they gave us to use it?
  - Am I letting them use our content for good with no way to undo it?
  - Is our right to use the technology ours for life?
  - Does any of the permission to use the brand come with no end date?
non_transferable_licence:
  - Can we hand our right to use the software over to another company?
  - We no longer need our seats, can we sell them to someone else?
  - Is the permission to use their logo tied to us alone or can we pass it on?
  - Could they give away the right we gave them to use our technology?
  - If I sell the machine, can my right to run their program go to the new owner?
competitive_restriction_exception:
  - Are there any situations where we can still work with their rivals despite the ban?
  - Do our existing customers get a pass from the rule about only selling through them?
  - Is there any wiggle room in the promise to stay out of their market?
  - Can I still hold a few shares in a competitor even though I agreed to stay away from them?
  - When are we allowed to buy elsewhere even though they are meant to be our only supplier?
price_restrictions:
  - Can they jack up what they charge us whenever they want?
  - Is there a limit on how much the rates can go up each year?
  - Are we stuck with these prices even if our costs rise?
  - Am I allowed to discount the product as much as I like?
  - How long is what we pay per unit locked in?
post_termination_services:
  - Will they help us move to a new vendor after we leave?
  - Do we still have to do any work for them once the deal has ended?
  - Does support just stop dead on the last day or is there a handover period?
  - Can we still get spare parts and final orders filled after it is over?
  - Who looks after existing customers in the months after we split?
third_party_beneficiary:
  - Can someone who never signed this hold us to it?
  - Does anybody besides the two of us get rights out of this deal?
  - Could their customers come after us using this contract even though they are not part of it?
  - I did not sign it but it is meant to protect me, can I make them stick to it?
  - Are any outsiders named as being able to claim under this?
termination_for_convenience:
  - Can we just walk away if we change our minds?
  - Could they drop us even if we have done nothing wrong?
  - How do I get out early without having to give a reason?
  - We found a cheaper vendor, can we quit halfway through?
  - How much warning do I have to give if I simply do not want this anymore mid-contract?
licensee_affiliates:
  - Can our sister companies use the software too?
  - Does the permission we are getting stretch to our overseas subsidiaries?
  - Our parent company wants to use their technology through our deal, is that ok?
  - If we let them use our brand, does every company in their group get to use it?
  - Do the other businesses we own need to buy their own right to use it?
licensor_affiliates:
  - Do we also get to use technology that belongs to their parent company?
  - Some of the patents are held by their subsidiary, are those included in what we can use?
  - Are we giving them use of things our sister companies own as well?
  - Is the permission coming from their whole group or just the one company that signed?
  - If the software really belongs to another business in the vendor's family, are we still covered?
exclusivity:
  - Do we have to buy only from them?
  - Are we the only ones allowed to sell their product in our area?
  - Can I bring in a second supplier for the same parts?
  - Could they sign the same deal with the shop down the street?
  - Are we tied to them as our one and only partner for this?
unlimited_licence:
  - Can we put the software on as many computers as we want?
  - Does one fee cover everybody no matter how many people use it?
  - Can we keep adding users without ever running out of seats?
  - Are we free to make any number of copies of their program?
  - Is this a company-wide use it as much as you like kind of deal?
revenue_sharing:
  - If the product takes off, do I get a slice of the takings?
  - Do we owe them part of what we make on each customer?
right_of_first_refusal:
  - Do we have to go to them before pitching our next product to anyone else?
  - Will we get a chance to match another bidder's offer?
  - If they open up a new region, are we first in line for it?
  - Can I accept an outside offer without letting them match it first?
volume_restriction:
  - Do we pay extra if we use more than a certain amount?
  - Is there a ceiling on how many units we can order each month?
  - What happens if our traffic goes over the allowance?
  - Do we need their ok to go past a set number of transactions?
  - If we have a really busy season, will we hit some usage limit?
joint_ip_ownership:
  - If we invent something together, does it belong to both of us?
  - Will we end up sharing a patent with them?
  - Is anything that comes out of this project owned fifty-fifty?
  - Both teams worked on the design, do we each own a piece?
  - Do we have to share ownership of the results with them?
ip_assignment:
  - Do we own the work we are paying them to create?
  - Will the things my team builds become their property?
  - Am I signing my inventions over to them?
  - Who gets to keep the code and designs once they are made?
  - If we improve their product, do we have to hand them ownership of the improvement?
liability_cap:
  - What is the most we could have to pay if we mess up?
  - If their mistake costs us a fortune, how much can we actually get back?
  - Is there a maximum payout when something goes wrong?
  - Would we only get our fees back if their system wrecks our business?
  - Can we claim for lost sales or have they limited what they owe for their errors?
non_solicit_of_customers:
  - Can we pitch to their clients?
  - What stops them from stealing our customers?
  - After this ends, can I call the accounts I met through them and win them over?
  - Am I allowed to tempt their buyers into ordering from us directly?
  - Could they use this partnership to lure away the people who buy from us?
non_solicit_of_employees:
  - Can we hire the technician the vendor sent to our site?
  - What stops this supplier from poaching my best workers?
  - Would I get in trouble for offering their account manager a job?
  - How long after the work ends before we can recruit someone from their team?
  - Our client keeps trying to get my staff to join them, is that allowed?
covenant_not_to_sue:
  - Are we promising never to take them to court over something?
  - Can I still challenge their patent if I think it is bogus?
  - Have they agreed not to come after us for using their technology?
  - Am I giving up the right to argue that the brand name is not really theirs?
  - Does signing this block us from bringing a case against them later?
minimum_commitment:
  - Do we have to buy a certain amount every year?
  - What if we order less than we expected, do we still pay?
  - Is there a floor on what we have to spend with them?
  - Can we go a slow quarter without placing any orders?
  - Are they guaranteeing to take at least some number of units from us?
most_favoured_nation:
  - If they give someone else a better price, do we get it too?
  - Are we guaranteed the best deal they offer anybody?
  - Could our competitor be paying them less than we do for the same thing?
  - If I give another customer a discount, do I owe this one the same?
  - Do our terms improve automatically when a newer client gets sweeter ones?
non_compete:
  - Can we start selling a product that goes up against theirs?
  - Am I barred from opening a similar business nearby?
  - How long do I have to stay out of this line of work after we split?
  - Could they set up shop as our rival?
  - Are there markets or areas we have to keep out of so we do not take them on?
non_disparagement:
  - Can I leave them a bad review?
  - Are they allowed to trash us in public?
  - Could I get in trouble for telling people their service was awful?
  - Do we have to avoid saying anything that makes them look bad?
  - What if I complain about them on social media?
anti_assignment:
  - Do I need their ok for someone else to take our place in the deal?
  - Could they pass us off to some other provider without asking?
  - Can I move this agreement into the name of my other business?
  - Are they allowed to sell our contract to a stranger?
uncapped_liability:
  - Is there any kind of mistake where we could owe an endless amount?
  - When does the maximum payout stop protecting us?
  - If they leak our data, can we get the full loss back regardless of the usual limit?
  - Could one bad slip cost us everything with no ceiling at all?
  - Which screw-ups are so serious that the sky is the limit on what we pay?
audit_rights:
  - Can they come in and go through our books?
  - How can I check that they are reporting their sales honestly?
  - Are they allowed to show up and look around our factory?
  - Can I send my accountant to see whether they have been overbilling us?
  - How often can they demand to see our records and who pays for the visit?
insurance:
  - What kind of cover do we need to take out before starting the job?
  - Do I have to call my broker and add them to our policy?
  - Does the vendor have to carry a policy in case of accidents?
  - Is our million dollar policy big enough for them?
  - Do we need to send them proof that we are covered for injuries and damage?
change_of_control:
  - What happens to this deal if we get bought?
  - Can we get out if a competitor takes over our supplier?
  - Do I need their blessing before selling most of my company to an investor?
  - Will they have to tell us if they get new owners?
  - If we combine with another firm, could we lose this contract?
warranty_duration:
  - How long will they fix it for free if it breaks?
  - The equipment failed after ten months, are we still covered?
  - How much time do we have to find faults and get a replacement?
  - For how long are we on the hook for defects in what we deliver?
  - When does their promise that the product works run out?
expiration_date:
  - When does this deal run out?
  - How many years are we signing up for?
  - What is the last day this is good for?
  - Is this thing still running or has it already finished?
  - What end date should I put in my calendar for this contract?
governing_law:
  - Which state's rules apply if we have a falling out?
  - They are overseas, so do we go by their country's laws or ours?
  - Whose legal system decides what this contract means?
  - If we argue about the wording, will it be judged by the rules where I live?
  - Which place's laws would my lawyer need to know for this?
notice_of_non_renewal:
  - How early do I have to tell them we do not want another year?
  - What is the deadline to stop this from rolling over?
  - Have I missed the window to opt out of the next round?
  - How much warning will we get if they decide not to continue when the time is up?
  - By when must I send a letter so we are not locked in again?
renewal_term:
  - Does this keep going by itself once the first stretch is up?
  - If it rolls over, how long are we stuck for?
  - Can we extend for a few more years when it runs out?
  - After the first year does it go month to month or for another full year?
  - How many extra periods can get added on at the end?
licence_grant:
  - What exactly are we allowed to do with their software?
  - Can we put their logo on our website and packaging?
  - What of ours are we giving them permission to use?
  - Does this let us make and sell products using their technology?
  - Do we get the right to use their photos and content?
antitrust_efforts:
  - Does the buyer have to sell off parts of its business to get the government to say yes?
  - How hard must the buyer fight if officials say the combined company is too big?
  - Can the buyer refuse to make sacrifices to settle monopoly worries?
  - Is there a limit on what they have to give up to please the competition watchdog?
  - Is the buyer obliged to go to court if regulators object, or can it just give up?
accuracy_of_representations_condition:
  - Can the buyer back out if what the company told them turns out to be wrong?
  - How true do the company's statements about itself have to be on the final day?
  - Would a small mistake in the facts the company gave be enough to sink the sale?
  - Does the buyer still have to pay if the company got its share count wrong?
  - Does everything the seller claimed get checked again before the buyout goes through?
covenant_compliance_condition:
  - Can the buyer refuse to finish if the company did not do what it promised after signing?
  - Does the company have to tick off every task it agreed to before the sale goes through?
  - Would missing one small to-do let the buyer avoid completing the purchase?
  - How closely must both sides have kept their promises for the buyout to be finalized?
  - If the company breaks one of the rules during the wait, does the buyer still have to go ahead?
no_litigation_condition:
  - Will the buyout still go through if someone is suing to stop it?
  - Can a pending court case hold up my payout?
  - Does the buyer have to finish while the government has a lawsuit open against the deal?
  - Is just a threat to sue enough for the buyer to hold off?
  - Do all court fights over the takeover need to be cleared before it completes?
fiduciary_termination_right:
  - Can the company tear up this deal to take a higher offer?
  - What has to happen before the board can cancel and sign with another bidder?
  - Are the directors able to call the sale off completely if it is no longer best for shareholders?
  - Is the company stuck with this buyer even if it has a better one ready to sign?
  - When is the board allowed to dump this buyer for a richer one?
tail_provision:
  - If this falls through and the company sells to someone else months later, does it owe the first buyer?
  - How long after the deal dies could a new sale still set off a penalty?
  - Does the jilted buyer get paid if another takeover happens next year?
  - Can the company dodge the walk-away fee by waiting a while before selling to a rival bidder?
  - If we vote no and a different buyer gets the company later on, is there still a bill to pay?
fiduciary_exception_to_no_shop:
  - If another bidder shows up uninvited, can the board talk to them?
  - Is the company allowed to open its books to someone who comes in with a higher offer?
  - Do the directors have to ignore a surprise bid or can they hear it out?
  - When can the company negotiate with a rival buyer even though it promised not to?
  - How serious must an out-of-the-blue offer look before the board can take the meeting?
ordinary_course_covenant:
  - Does the company have to keep running as normal until the sale is done?
  - Can management change how the business operates while we wait for the takeover?
  - Is it business as usual between signing and the handover?
  - Do we need the buyer's ok to do things differently day to day before they take over?
  - What stops the bosses from letting the place slide before the new owner arrives?
breach_of_no_shop:
  - What happens if the company gets caught secretly looking for another buyer?
  - Is there a penalty if the boss chases other offers after promising not to?
  - Can the buyer walk away because the company went behind its back to a rival bidder?
  - How much would it cost the company to break the rule against seeking other bids?
  - If the company's banker drums up competing offers when he should not, does that blow up the deal?
breach_of_meeting_covenant:
  - What happens if the company never holds the vote on the sale?
  - Can the buyer pull out if the board keeps stalling on letting investors vote?
  - Is there a penalty for failing to call the owners together to approve the deal?
  - Would the company owe money if it cancelled our vote when it was supposed to hold one?
  - What can the buyer do if management breaks its promise to put this to the stockholders?
intervening_event_definition:
  - What kind of surprise, other than a higher bid, lets the board stop backing the deal?
  - If the company strikes gold after signing, does that count as a reason for directors to change their advice?
  - Does unexpected good news have to be something the board could not have seen coming?
  - Would a sudden jump in the share price count as a new development that lets the board rethink?
  - Which fresh developments are big enough for the directors to tell us to vote no when there is no other bidder?
knowledge_definition:
  - When it says the company is not aware of any problems, whose awareness counts?
  - Does it count if the bosses should have known but never bothered to ask?
  - Which executives are meant when they say as far as we know?
  - If only a junior worker knew about an issue, is the company treated as knowing?
  - Do managers have to check before they can claim they had no idea?
material_adverse_effect_definition:
  - How bad do things have to get at the company before it counts as a deal-breaker?
  - Would a recession or a pandemic count as serious enough damage to let the buyer off?
  - Does one terrible quarter qualify as a big enough blow to the business?
  - What kinds of bad news are ignored when deciding if the company has been badly hurt?
  - If the whole industry tanks, is that held against the company being bought?
superior_proposal_definition:
  - What makes another offer count as better than this one?
  - Does a rival bid just need a higher price to be seen as beating this deal?
  - Would an offer for only half the company qualify as a better one?
  - Does a competing bidder need its money lined up to be treated as the stronger offer?
  - How does the board judge whether a new bid really tops the current one?
no_material_adverse_effect_representation:
  - Is the company promising nothing really bad has happened since its last annual report?
  - From what date does the company say there has been no big downturn?
  - Has management sworn that the business has not taken a serious hit lately?
  - How far back does their assurance of no major bad news go?
  - Did the company tell the buyer that things have not gone badly wrong since the last accounts?
type_of_consideration:
  - Do I get cash or stock for my shares?
  - What will show up in my brokerage account when the buyout is done?
  - Can I choose to be paid in money instead of the buyer's shares?
  - What am I getting for each share I own?
  - Will I end up holding part of the new company or just get a check?
regulatory_approvals_condition:
  - Does the government have to sign off before the sale can finish?
  - Which agencies need to say yes before I get paid?
  - Can the takeover complete while the competition watchdog is still reviewing it?
  - Do they need a green light from other countries first?
  - Is there an official waiting period that has to run out before the deal is final?
no_shop:
  - Can the company keep looking for a higher bidder after signing?
  - Is management banned from calling other possible buyers?
  - Do they have to break off talks with everyone else who was interested?
  - Can the company's bankers go out and drum up rival offers?
  - Has the board promised to stop trying to sell the business to anyone else?
specific_performance:
  - If the buyer gets cold feet, can they be made to finish rather than just pay a penalty?
  - Is money the only thing the company can get if the other side refuses to do its part?
  - Can either side get a court order making the other do what it promised?
  - Could the buyer drag the company to court and make it complete the sale?
