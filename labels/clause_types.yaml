# The clause types that `full` knows by name; docs/full.md explains the keys. Names and descriptions are model-written.
# The aliases are the questions of LegalBench-RAG and the categories of CUAD, credited in docs/data.md.
# Add a type at the end: the order seeds the folds of training.
governing_law:
  about: which law applies
  aliases:
    legalbench_rag:
      - What is the governing law for this contract?
    cuad: [Governing Law]
confidentiality_of_agreement:
  about: keeping the deal and talks secret
  aliases:
    legalbench_rag:
      - Does the document include a clause that prevents the Receiving Party from disclosing the fact that the Agreement was agreed upon or negotiated?
retention_after_return:
  about: keeping something after return
  aliases:
    legalbench_rag:
      - Does the document permit the Receiving Party to retain some Confidential Information even after its return or destruction?
audit_rights:
  about: right to inspect books and sites
  aliases:
    legalbench_rag:
      - What are the audit rights under this contract?
    cuad: [Audit Rights]
notice_of_compelled_disclosure:
  about: warning before legally forced disclosure
  aliases:
    legalbench_rag:
      - Does the document require the Receiving Party to notify the Disclosing Party if they are required by law, regulation, or judicial process to disclose any Confidential Information?
warranty_duration:
  about: how long the warranty lasts
  aliases:
    legalbench_rag:
      - What is the duration of any warranties provided in this contract?
    cuad: [Warranty Duration]
regulatory_approvals_condition:
  about: government clearances needed to close
  aliases:
    legalbench_rag:
      - 'Where is the Closing Conditions: Regulatory Approvals clause'
tail_provision:
  about: fee owed on a later deal
  aliases:
    legalbench_rag:
      - Is there a Tail provision for acquisition proposals
competitive_restriction_exception:
  about: carve-outs from competition limits
  aliases:
    legalbench_rag:
      - Are there any exceptions to competitive restrictions in this contract?
    cuad: [Competitive Restriction Exception]
breach_of_meeting_covenant:
  about: consequences of not holding the vote
  aliases:
    legalbench_rag:
      - What happens during a Breach of Shareholder Meeting Covenant
material_adverse_effect_definition:
  about: meaning of material adverse effect
  aliases:
    legalbench_rag:
      - 'What is the Definition of "Material Adverse Effect"'
non_disparagement:
  about: no badmouthing
  aliases:
    legalbench_rag:
      - Is there a non-disparagement clause in this contract?
    cuad: [Non-Disparagement]
no_litigation_condition:
  about: no lawsuits or orders blocking closing
  aliases:
    legalbench_rag:
      - 'Information about the Closing Condition: No Litigation clause'
return_or_destruction:
  about: give back or destroy at the end
  aliases:
    legalbench_rag:
      - Does the document specify whether the Receiving Party is required to destroy or return Confidential Information upon the termination of the Agreement?
liability_cap:
  about: ceiling on damages
  aliases:
    legalbench_rag:
      - Is there a cap on liability under this contract?
    cuad: [Cap on Liability]
superior_proposal_definition:
  about: meaning of superior proposal
  aliases:
    legalbench_rag:
      - 'What is the Definition of "Superior Proposal"'
no_shop:
  about: no seeking other bids
  aliases:
    legalbench_rag:
      - Where is the No-Shop Clause
marking_of_confidential_information:
  about: must be labelled to count
  aliases:
    legalbench_rag:
      - Does the document require that all Confidential Information be expressly identified by the Disclosing Party?
notice_of_non_renewal:
  about: notice to stop renewal
  aliases:
    legalbench_rag:
      - What is the notice period required to terminate the renewal?
    cuad: [Notice Period To Terminate Renewal]
no_material_adverse_effect_representation:
  about: statement that nothing bad has happened since a date
  aliases:
    legalbench_rag:
      - What is the Target's Representation & Warranty of No Material Adverse Effect, with regards to some specified date
volume_restriction:
  about: usage or quantity ceilings
  aliases:
    legalbench_rag:
      - Does this contract include any volume restrictions?
    cuad: [Volume Restriction]
most_favoured_nation:
  about: best terms guarantee
  aliases:
    legalbench_rag:
      - Is there a most favored nation clause in this contract?
    cuad: [Most Favored Nation]
unlimited_licence:
  about: unlimited-use licence
  aliases:
    legalbench_rag:
      - Does this contract include an unlimited or all-you-can-eat license?
    cuad: [Unlimited/All-You-Can-Eat License]
fiduciary_termination_right:
  about: target may terminate for a better deal
  aliases:
    legalbench_rag:
      - Information about the Fiduciary Termination Right Triggers for termination
non_transferable_licence:
  about: licence cannot be passed on
  aliases:
    legalbench_rag:
      - Are the licenses granted under this contract non-transferable?
    cuad: [Non-Transferable License]
non_compete:
  about: no competing
  aliases:
    legalbench_rag:
      - Is there a non-compete clause in this contract?
    cuad: [Non-Compete]
uncapped_liability:
  about: liability without limit
  aliases:
    legalbench_rag:
      - Is there uncapped liability under this contract?
    cuad: [Uncapped Liability]
no_rights_granted:
  about: no rights or licence conferred
  aliases:
    legalbench_rag:
      - Does the document indicate that the Agreement does not grant the Receiving Party any rights to the Confidential Information?
insurance:
  about: required insurance cover
  aliases:
    legalbench_rag:
      - What are the insurance requirements under this contract?
    cuad: [Insurance]
licence_grant:
  about: the licence grant
  aliases:
    legalbench_rag:
      - What licenses are granted under this contract?
    cuad: [License Grant]
minimum_commitment:
  about: minimum purchase obligation
  aliases:
    legalbench_rag:
      - Is there a minimum commitment required under this contract?
    cuad: [Minimum Commitment]
non_solicit_of_customers:
  about: hands off the customers
  aliases:
    legalbench_rag:
      - Is there a clause preventing the solicitation of customers in this contract?
    cuad: [No-Solicit of Customers]
revenue_sharing:
  about: splitting revenue or profit
  aliases:
    legalbench_rag:
      - Does this contract include any revenue or profit-sharing arrangements?
    cuad: [Revenue/Profit Sharing]
specific_performance:
  about: court can force performance
  aliases:
    legalbench_rag:
      - Where is the Specific Performance clause
covenant_not_to_sue:
  about: promise not to sue or challenge
  aliases:
    legalbench_rag:
      - Is there a covenant not to sue included in this contract?
    cuad: [Covenant Not to Sue]
renewal_term:
  about: length of renewals
  aliases:
    legalbench_rag:
      - What is the renewal term for this contract?
    cuad: [Renewal Term]
covenant_compliance_condition:
  about: target must have kept its promises to close
  aliases:
    legalbench_rag:
      - 'Information about the Closing Condition: Compliance with Covenants'
right_of_first_refusal:
  about: first chance at a deal
  aliases:
    legalbench_rag:
      - Does this contract include any right of first refusal, right of first offer, or right of first negotiation?
    cuad: [Rofr/Rofo/Rofn]
breach_of_no_shop:
  about: consequences of shopping the deal
  aliases:
    legalbench_rag:
      - What happens during a Breach of No-Shop clause
perpetual_licence:
  about: licence that lasts forever or cannot be revoked
  aliases:
    legalbench_rag:
      - Are any of the licenses granted under this contract irrevocable or perpetual?
    cuad: [Irrevocable or Perpetual License]
antitrust_efforts:
  about: how far the buyer must go for clearance
  aliases:
    legalbench_rag:
      - I want information about the Limitations on Antitrust Efforts
third_party_beneficiary:
  about: outsiders who can enforce
  aliases:
    legalbench_rag:
      - Are there any third-party beneficiaries designated in this contract?
    cuad: [Third Party Beneficiary]
type_of_consideration:
  about: what shareholders are paid in
  aliases:
    legalbench_rag:
      - What is the Type of Consideration
survival_of_obligations:
  about: duties outlasting the NDA
  aliases:
    legalbench_rag:
      - Does the document mention that some obligations of the Agreement may survive the termination of the Agreement?
fiduciary_exception_to_no_shop:
  about: board may talk to unsolicited bidders
  aliases:
    legalbench_rag:
      - What about the Fiduciary exception to the No-Shop Clause
no_reverse_engineering:
  about: no taking things apart
  aliases:
    legalbench_rag:
      - Does the document mention whether or not the Receiving Party is allowed to reverse engineer any objects which embody the Disclosing Party's Confidential Information?
termination_for_convenience:
  about: ending without a reason
  aliases:
    legalbench_rag:
      - Can this contract be terminated for convenience, and under what conditions?
    cuad: [Termination for Convenience]
nda_non_solicit:
  about: no poaching under the NDA
  aliases:
    legalbench_rag:
      - Does the document include a clause that prohibits the Receiving Party from soliciting some of the Disclosing Party's representatives?
permitted_copies:
  about: making copies
  aliases:
    legalbench_rag:
      - Does the document permit the Receiving Party to create a copy of some Confidential Information under certain circumstances?
non_solicit_of_employees:
  about: hands off the staff in a commercial deal
  aliases:
    legalbench_rag:
      - Is there a clause preventing the solicitation of employees in this contract?
    cuad: [No-Solicit of Employees]
limited_use:
  about: use only for the agreed purpose
  aliases:
    legalbench_rag:
      - Does the document restrict the use of Confidential Information to the purposes stated in the Agreement?
expiration_date:
  about: when the contract ends
  aliases:
    legalbench_rag:
      - What is the expiration date of this contract?
    cuad: [Expiration Date]
accuracy_of_representations_condition:
  about: target's statements must be true at closing
  aliases:
    legalbench_rag:
      - 'Information about the Closing Condition: Accuracy of Target''s Representations and Warranties'
sharing_with_employees:
  about: sharing with own staff
  aliases:
    legalbench_rag:
      - Does the document allow the Receiving Party to share some Confidential Information with their employees?
knowledge_definition:
  about: meaning of knowledge
  aliases:
    legalbench_rag:
      - 'What is the Definition of "Knowledge"'
licensor_affiliates:
  about: licence from licensor's group
  aliases:
    legalbench_rag:
      - Does the licensor's affiliates have any licensing rights under this contract?
    cuad: [Affiliate License-Licensor]
joint_ip_ownership:
  about: co-owned intellectual property
  aliases:
    legalbench_rag:
      - Does this contract provide for joint intellectual property ownership?
    cuad: [Joint IP Ownership]
change_of_control:
  about: a party is acquired
  aliases:
    legalbench_rag:
      - What happens in the event of a change of control of one of the parties in this contract?
    cuad: [Change of Control]
licensee_affiliates:
  about: licence extends to licensee's group
  aliases:
    legalbench_rag:
      - Does the licensee's affiliates have any licensing rights under this contract?
    cuad: [Affiliate License-Licensee]
sharing_with_third_parties:
  about: sharing with outside advisers
  aliases:
    legalbench_rag:
      - Does the document allow the Receiving Party to share some Confidential Information with third parties, including consultants, agents, and professional advisors?
technical_information_only:
  about: only technical information covered
  aliases:
    legalbench_rag:
      - Does the document state that Confidential Information shall only include technical information?
information_from_third_parties:
  about: information obtained from another source
  aliases:
    legalbench_rag:
      - Does the document allow the Receiving Party to acquire information similar to the Confidential Information from a third party?
ordinary_course_covenant:
  about: running the business normally until closing
  aliases:
    legalbench_rag:
      - What are the Ordinary course of business covenants
intervening_event_definition:
  about: meaning of intervening event
  aliases:
    legalbench_rag:
      - 'What is the Definition of "Interveining Event"'
ip_assignment:
  about: IP passes to the other party
  aliases:
    legalbench_rag:
      - How is intellectual property ownership assigned in this contract?
    cuad: [IP Ownership Assignment]
price_restrictions:
  about: limits on changing prices
  aliases:
    legalbench_rag:
      - Are there any price restrictions or controls specified in this contract?
    cuad: [Price Restrictions]
independent_development:
  about: developing the same thing on one's own
  aliases:
    legalbench_rag:
      - Does the document allow the Receiving Party to independently develop information that is similar to the Confidential Information?
oral_disclosures:
  about: spoken disclosures are covered
  aliases:
    legalbench_rag:
      - Does the document allow verbally conveyed information to be considered as Confidential Information?
anti_assignment:
  about: no transferring the contract
  aliases:
    legalbench_rag:
      - Is there an anti-assignment clause in this contract?
    cuad: [Anti-Assignment]
post_termination_services:
  about: duties after the contract ends
  aliases:
    legalbench_rag:
      - Are there any services to be provided after the termination of this contract?
    cuad: [Post-Termination Services]
exclusivity:
  about: exclusive dealing
  aliases:
    legalbench_rag:
      - Does this contract include an exclusivity agreement?
    cuad: [Exclusivity]
