/**
 * Isobar's own policy: forecast the demand, keep the best servers awake for it, and fill those
 * first. {@code Packing} hands each event to one of five parts, which can be read one at a time.
 *
 * <ul>
 *   <li>Which sites are best: {@code MeritOrder}, by an {@code Objective} and an {@code
 *       ExpectedLoad}.
 *   <li>How many servers are awake: {@code Planner}, from a {@code CallForecast} and its {@code
 *       CallHistory}, and any {@code Surges}. {@code WakeRequests} carries the plan out.
 *   <li>Where a job goes: {@code Placer}, among {@code CandidateSites} that keep its {@code
 *       Deadlines}. {@code BatchAdmission} first makes batch jobs give way to calls.
 *   <li>Which jobs move: {@code Relocation} to save, {@code Backlog} out of a queue, and {@code
 *       Eviction} out of the way.
 *   <li>When a job starts, for carbon or cost: {@code Deferral} and its {@code DeferredJobs}, by
 *       the {@code CostLimits} of the {@code DueWork}, and with room left for the {@code
 *       UrgentLoad} and the {@code SiteReserves}. {@code PreferredSites} holds it to both.
 * </ul>
 */
@NullMarked
package dev.isobar.policies.forecastpack;

import org.jspecify.annotations.NullMarked;
