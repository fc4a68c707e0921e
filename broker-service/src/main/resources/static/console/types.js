// @ts-check
// What the REST API answers, as far as the console reads it. Times are seconds of model time.

/**
 * @typedef {object} Federation
 * @property {string} scenario
 * @property {string} digest
 * @property {string[]} sites
 * @property {number} time
 * @property {number} speed
 * @property {{epoch: number}} clock
 * @property {boolean} canKillSites
 */

/**
 * @typedef {object} Site
 * @property {string} name
 * @property {"joining" | "in-service" | "drained" | "suspect" | "lost"} state
 * @property {boolean} drained
 * @property {number} cores
 * @property {{total: number, busy: number, idle: number, waking: number, asleep: number}} servers
 * @property {number} usedCores
 * @property {number} utilization
 * @property {number} running
 * @property {number} queued
 * @property {number} calls
 * @property {number} watts
 * @property {number} energyJoules
 * @property {number} carbonGrams
 * @property {number} reportedAt
 */

/**
 * @typedef {object} Summary
 * @property {Record<string, number>} jobs
 * @property {{offered: number, blockedShare: number}} calls
 */

/**
 * @typedef {object} Step
 * @property {number} at
 * @property {string} state
 * @property {string | null} site
 * @property {number} attempt
 * @property {string} [reason]
 */

/**
 * @typedef {object} Job
 * @property {string} id
 * @property {Kind} kind
 * @property {string} state
 * @property {string | null} site
 * @property {string} home
 * @property {number} cores
 * @property {number} duration
 * @property {number} arrival
 * @property {number} migrations
 * @property {number} cost
 * @property {Step[]} history
 * @property {number} [waitSeconds]
 * @property {number} [flowSeconds]
 * @property {number} [mos]
 * @property {string} [group]
 * @property {string} [reason]
 * @property {string} [result]
 */

/** @typedef {"batch" | "voip"} Kind */
/** @typedef {Step & {job: string, kind: Kind, home: string, arrival: number, from?: string}} JobEvent */

/**
 * @typedef {object} Choice
 * @property {string} name
 * @property {string} summary
 * @property {{name: string, defaultValue: string, meaning: string}[]} parameters
 */

/**
 * @typedef {object} InForce
 * @property {string} policy
 * @property {string} powerPolicy
 * @property {boolean} powerPolicyNamed
 * @property {Record<string, string>} policyParameters
 * @property {Record<string, string>} powerPolicyParameters
 */

export const OPEN_STATES = ["accepted", "queued", "running"];
export const END_STATES = ["completed", "cancelled", "rejected", "blocked", "dropped", "failed"];

/** Whether a site is reporting, so that its figures are current. @param {Site} site */
export const answers = (site) => site.state === "in-service" || site.state === "drained";
